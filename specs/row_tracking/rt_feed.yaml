# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed of a table with row tracking has the table's columns, and none of the hidden ones.
covers: [rt.no-cdc, rt.hidden, cdc.fallback]
# Catches a reader whose feed passes on a removed file's hidden columns.
schema: {id: int}
properties: {delta.enableRowTracking: true, delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1, 2]
  - delete: id = 1
  - overwrite: []
reads:
  - {name: deletes, changes: {from: 1}, expect: {rows: [[1, delete, 1, 2024-01-01T00:00:01Z], [2, delete, 2, 2024-01-01T00:00:02Z]]}}
