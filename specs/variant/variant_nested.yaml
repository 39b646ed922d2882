# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns variants inside structs, arrays and maps.
covers: [variant.feature, variant.parquet, variant.expose]
# Catches a reader that knows the type only at the top level.
matrix:
  t:
    - {name: struct, type: "struct<n int, v variant>", a: [1, {k: [1]}], b: [2, null]}
    - {name: array, type: array<variant>, a: [{k: 1}, null, {json: "null"}, 2], b: []}
    - {name: map, type: "map<string, variant>", a: {x: {k: 1}, y: null}, b: {x: [true]}}
schema: {id: int, c: "{{ t.type }}"}
versions: latest
commits:
  - append: &rows [[1, "{{ t.a }}"], [2, "{{ t.b }}"]]
    expect:
      rows: *rows
      log: [{action: protocol, has: {readerFeatures: [variantType]}}]
