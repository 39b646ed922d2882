# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each file takes the vector at its own offset, whether or not the vectors share a file.
covers: [dv.offset, dv.file.frame, dv.file.version, dv.unique-id, quirk.dv-offset]
# Catches a reader that always reads a file's first vector, caches vectors by path alone, or reads to the file's end.
matrix:
  kept:
    - {name: shared, first: 1, write: {vector_files: shared}}
    - {name: separate, first: 3, write: {vector_files: separate}}
    - {name: shared_absolute, first: 1, write: {vector_storage: absolute}}
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: "{{ kept.write }}"
versions: latest
commits:
  - append:
      files: [[10, 11, 12, 13], [20, 21, 22, 23], [30, 31, 32, 33]]
  - delete: id IN (10, 21, 23, 32)
    expect:
      rows: [11, 12, 13, 20, 22, 30, 31, 33]
      log: [{action: add, count: "{{ kept.first }}", has: {deletionVector.offset: 1}}]
reads:
  - {name: last_file, where: id >= 30, expect: {rows: [30, 31, 33]}}
