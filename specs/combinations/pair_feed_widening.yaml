# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed converts the rows of a file that is older than a type change.
covers: [widen.read, cdc.fallback, cdc.exclusive]
# Catches a reader that widens in table reads only. A range across the change is `should`: a feed's schema is left open.
schema: {n: int}
properties: {delta.enableTypeWidening: true, delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [-1, 2]
  - delete: n = 2
  - alter: {change_type: {n: "decimal(12,2)"}}
  - overwrite: [0.25]
reads:
  - {name: after, changes: {from: 3}, columns: [n, _change_type], expect: {rows: [[-1, delete], [0.25, insert]]}}
  - {name: across, changes: {from: 1}, columns: [n, _change_type], expect: {rows: [[2, delete], [-1, delete], [0.25, insert]]}}
