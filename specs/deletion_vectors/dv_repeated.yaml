# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each version applies the one vector that its own add names, as a file is deleted from again and again.
covers: [dv.unique-id, file.key, file.dv-swap, replay.files, replay.unique-path, log.unordered]
source: https://github.com/trinodb/trino/pull/30985
# Catches a reader that keys files by path alone, so that the remove cancels the add beside it or the file is
# read once for each vector, and one that applies the newest vector to an older version.
matrix:
  storage: [file, inline]
  order: [usual, reversed]
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: "{{ storage }}", action_order: "{{ order }}"}
versions: latest
commits:
  - append: [0, 1, 2, 3, 4, 5]
  - delete: id = 4
  - delete: id = 1
  - delete: id = 2
    expect:
      rows: [0, 3, 5]
      log:
        - {action: remove, has: {deletionVector.cardinality: 2}}
        - {action: add, has: {deletionVector.cardinality: 3}}
reads:
  - {name: first_vector, version: 1, expect: {rows: [0, 1, 2, 3, 5]}}
