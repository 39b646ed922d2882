# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Changes from before a column was added should have null in it.
covers: [cdc.exclusive, data.missing-column]
# Catches a reader that reads a change file by position, so that `_change_type` lands in the new column.
# The protocol does not say which schema a feed has, so a range across the change is `should` and may be refused.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1, 2, 3]
  - delete: id = 1
  - alter: {add_columns: {note: string}}
  - delete: id < 9
reads:
  - {name: across, changes: {from: 1}, expect: {count: 3, all: note IS NULL AND _change_type = 'delete'}}
  - {name: after, changes: {from: 3}, expect: {rows: [[2, null, delete, 3, 2024-01-01T00:00:03Z], [3, null, delete, 3, 2024-01-01T00:00:03Z]]}}
