# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed is read for the versions that had it enabled, and should be refused for a range that leaves them.
covers: [cdc.enabled, feature.active]
# Catches a reader that checks the property at only one end, and so reports a rewrite's copied rows as changes.
# The protocol does not order a refusal, so those checks are `should`.
schema: {id: int}
versions: latest
commits:
  - append: [1, 2, 3, 4]
  - alter: {set_properties: {delta.enableChangeDataFeed: true}}
  - delete: id = 1
  - alter: {set_properties: {delta.enableChangeDataFeed: false}}
  - delete: id = 2
  - alter: {set_properties: {delta.enableChangeDataFeed: true}}
  - delete: id = 3
reads:
  - {name: first_spell, changes: {from: 1, to: 2}, expect: {rows: [[1, delete, 2, 2024-01-01T00:00:02Z]]}}
  - {name: second_spell, changes: {from: 5}, expect: {rows: [[3, delete, 6, 2024-01-01T00:00:06Z]]}}
  - {name: before, changes: {from: 0, to: 2}, expect: {error: DELTA_MISSING_CHANGE_DATA}}
  - {name: over_the_gap, changes: {from: 2, to: 6}, expect: {error: DELTA_MISSING_CHANGE_DATA}}
