# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer adds to the deletion vector that a file has, however that is stored.
covers: [file.dv-swap, file.key, file.add-remove-same-key, dv.apply]
tags: [writer]
# Catches a writer that starts a new vector from nothing, reads the first vector of a shared file for both, or
# names the old one wrongly in its `remove`. The last delete matches only a row that is gone, and catches a
# writer that then removes a file and adds it again with the same vector.
matrix:
  stored:
    - {name: inline, write: {vector_storage: inline}}
    - {name: shared_file, write: {vector_files: shared, vector_prefix: ab}}
schema: {id: int, n: int}
properties: {delta.enableDeletionVectors: true}
write: "{{ stored.write }}"
versions: latest
commits:
  - append: {files: [[[1, 0], [2, 0], [3, 0]], [[4, 0], [5, 0], [6, 0]]]}
  - delete: id IN (1, 6)
  - merge: {key: [id], rows: [[1, 1], [2, 1], [5, 1]]}
  - delete: id = 6
    expect: {rows: [[1, 1], [2, 1], [3, 0], [4, 0], [5, 1]]}
