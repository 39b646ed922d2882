# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader reads a table whose void columns bar new data files, and a writer adds none.
covers: [void.omit, void.reject]
tags: [writer]
# Catches a reader that refuses these shapes, or returns an empty container for the older rows.
matrix:
  t:
    - {name: array, type: array<void>}
    - {name: map, type: "map<string, void>"}
    - {name: struct, type: struct<a void>}
schema: {id: int}
versions: latest
commits:
  - append: [1, 2]
  - alter: {add_columns: {v: "{{ t.type }}"}}
    expect: {rows: [[1, null], [2, null]]}
    refuses:
      - append: [[3, null]]
