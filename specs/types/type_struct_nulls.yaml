# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader tells a null struct from a struct of nulls, at every depth.
covers: [schema.struct, parquet.nested]
tags: [writer]
# Catches a reader that makes a null struct a struct of nulls, as ClickHouse does, or the reverse.
schema:
  id: int
  s: struct<a int, t struct<b string, u struct<c long>>>
versions: latest
commits:
  - append: &rows
      - [1, null]
      - [2, [null, null]]
      - [3, [null, [null, null]]]
      - [4, [null, [null, [null]]]]
      - [5, [1, [x, [2]]]]
    expect: {rows: *rows}
reads:
  - {name: inner_missing, where: s.t IS NULL, columns: [id], expect: {rows: [1, 2]}}
  - {name: leaf, where: s.t.u.c = 2, columns: [id], expect: {rows: [5]}}
