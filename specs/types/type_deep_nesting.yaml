# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns arrays, maps and structs inside one another, with a null at each level.
covers: [schema.struct, schema.array, schema.map, parquet.nested]
tags: [writer]
# Catches a reader that miscounts definition or repetition levels below the second container.
schema:
  id: int
  v: array<struct<m map<string, array<struct<x int, y array<long>>>>, n int>>
versions: latest
commits:
  - append: &rows
      - [1, [null]]
      - [2, [{m: null, n: 1}]]
      - [3, [{m: {}, n: 2}, {m: {a: null}}]]
      - [4, [{m: {a: [], b: [null]}}]]
      - [5, [{m: {a: [{x: null, y: null}, {x: 1, y: []}]}, n: 3}]]
      - [6, [{m: {a: [{x: 2, y: [null, 3]}], b: [{x: 4, y: [5]}]}}, null, {n: 6}]]
    expect: {rows: *rows}
reads:
  - {name: last, where: id = 6, expect: {count: 1}}
