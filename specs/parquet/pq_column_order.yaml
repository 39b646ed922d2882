# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader matches a file's columns and struct fields by name, not by position.
covers: [cm.read-none, parquet.nested]
# Catches a reader that goes by position at some depth, or filters by the schema's column number. All leaves
# have one type, so that a swap is silent.
matrix:
  at:
    - {name: struct, type: "struct<x int, t struct<p int, q int>, y int>", value: [1, [2, 3], 4]}
    - {name: array, type: "array<struct<x int, y int>>", value: [[1, 2], [3, 4]]}
    - {name: map, type: "map<int, struct<x int, y int>>", value: {1: [2, 3]}}
schema: {a: int, v: "{{ at.type }}", b: int}
versions: latest
commits:
  - append: [[1, "{{ at.value }}", 100]]
  - append: [[2, "{{ at.value }}", 200]]
    write: {column_order: reversed}
    expect:
      rows: [[1, "{{ at.value }}", 100], [2, "{{ at.value }}", 200]]
reads:
  - {name: first, where: a = 2, columns: [b, a], expect: {rows: [[200, 2]]}}
