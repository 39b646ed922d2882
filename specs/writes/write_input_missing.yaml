# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A column that a write leaves out gets null or its default, unless it is `not null`.
covers: [default.write, schema.field, partition.null-empty]
tags: [writer]
# Catches a writer that shifts the other columns, fills in 0 or an empty string, gives no value for the
# partition column, or looks for nulls only in the columns that it was given.
matrix:
  n:
    - {name: no_default, is: {type: int}, gets: null}
    - {name: default, is: {type: int, default: "7"}, gets: 7}
schema: {n: "{{ n.is }}", id: int not null, name: string, part: string}
partition_by: [part]
versions: latest
commits:
  - create
  - append: {columns: "id int not null, part string", rows: [[1, a]]}
  - append: {columns: "n int, id int not null, name string", rows: [[null, 2, b]]}
    expect: {rows: [["{{ n.gets }}", 1, null, a], [null, 2, b, null]]}
    refuses:
      - append: {columns: "n int, name string, part string", rows: [[3, c, a]]}
