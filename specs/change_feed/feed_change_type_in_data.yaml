# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `_change_type` column in a data file is no part of the table, and does not set the type of a row of the fallback.
covers: [cdc.ignore-column, cdc.fallback]
source: https://github.com/pola-rs/polars/issues/23520
# Catches a reader that returns or rejects the extra column, or takes the feed's change type from it.
matrix:
  mode: [none, name, id]
schema: {id: int, n: int}
properties: {delta.enableChangeDataFeed: true, delta.columnMapping.mode: "{{ mode }}"}
write: {change_type_column: true}
versions: latest
commits:
  - append: [[1, 10], [2, 20]]
  - update: {set: {n: 11}, where: id = 1}
  - append: [[3, 30]]
    write: {change_type_column: false}
  - delete: id < 3
  - append: [[4, 40]]
    expect: {rows: [[3, 30], [4, 40]]}
reads:
  - {name: all, changes: {from: 0}, expect: {count: 8, none: _change_type IS NULL, exactly: {count: 2, where: _change_type = 'delete'}}}
