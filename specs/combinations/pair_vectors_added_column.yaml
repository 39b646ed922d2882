# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A column that a file lacks has as many nulls as the file's vector leaves rows.
covers: [dv.apply, data.missing-column]
# Catches a reader that skips the vector when it takes no column from the file.
matrix:
  mode: [none, id]
schema: {id: int}
properties: {delta.enableDeletionVectors: true, delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [1, 2, 3]
  - delete: id = 2
  - alter: {add_columns: {note: string}}
  - append: [[4, x]]
    expect: {rows: [[1, null], [3, null], [4, x]]}
reads:
  - {name: only_the_new, columns: [note], expect: {rows: [[null], [null], [x]]}}
