# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A range that starts after its end or after the last commit should be refused, and one that ends late stops at the last commit.
covers: [cdc.extra-columns, log.versions]
# Catches a reader that swaps the ends or moves the start back. The protocol defines no ranges: refusals are `should`.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1]
  - append: [2]
reads:
  - {name: backwards, changes: {from: 1, to: 0}, expect: {error: DELTA_INVALID_CDC_RANGE}}
  - {name: starts_late, changes: {from: 5}, expect: {error: DELTA_CDC_START_VERSION_AFTER_LATEST}}
  - {name: ends_late, changes: {from: 1, to: 9}, expect: {rows: [[2, insert, 1, 2024-01-01T00:00:01Z]]}}
