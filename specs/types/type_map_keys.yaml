# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns maps whose keys are not strings.
covers: [schema.map, parquet.nested]
# Catches a reader that assumes string keys, or swaps `keyType` and `valueType`.
matrix:
  k:
    - {name: long, type: long, a: -1, b: 9007199254740993}
    - {name: decimal, type: "decimal(20,2)", a: -1.50, b: 0.01}
    - {name: date, type: date, a: 1969-12-31, b: 2024-02-29}
    - {name: binary, type: binary, a: {hex: ff}, b: {hex: "00"}}
    - {name: struct, type: "struct<x int, y string>", a: [1, null], b: [1, b]}
    - {name: array, type: array<int>, a: [], b: [1, 2]}
schema: {id: int, m: "map<{{ k.type }}, int>"}
versions: latest
commits:
  - append: &rows [[1, [["{{ k.a }}", 10], ["{{ k.b }}", 20]]], [2, [["{{ k.b }}", 30]]]]
    expect: {rows: *rows}
