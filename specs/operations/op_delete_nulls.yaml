# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A delete keeps the rows for which its condition is null.
covers: [replay.files, remove.required]
tags: [writer]
# Catches a writer that keeps the rows where the negated condition is true, or drops a whole file by its bounds.
matrix:
  vectors: [false, true]
schema: {id: int, n: int}
properties: {delta.enableDeletionVectors: "{{ vectors }}"}
versions: latest
commits:
  - append: {files: [[[1, 5], [2, null]], [[3, 1], [4, 9], [5, null]]]}
  - delete: n >= 5
  - delete: n NOT IN (2, NULL)
    expect: {rows: [[2, null], [3, 1], [5, null]]}
