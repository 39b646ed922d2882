# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns variants from a list of lists, and a null map of variants as null.
covers: [variant.parquet, parquet.nested]
# Catches a reader that rebuilds a variant's fields under only one list, or drops a map's nulls as it does so.
matrix:
  t:
    - {name: lists, type: array<array<variant>>, a: [[2, {k: 1}], []]}
    - {name: map, type: "map<int, variant>", a: {1: {k: 1}}}
schema: {id: int, c: "{{ t.type }}"}
versions: latest
commits:
  - append: &rows [[1, "{{ t.a }}"], [2, null]]
    expect: {rows: *rows}
