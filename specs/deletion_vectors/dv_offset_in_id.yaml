# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Two vectors of one data file that differ only in their offset are different vectors.
covers: [dv.unique-id, file.key, dv.offset]
# Catches a reader that leaves the offset out of a vector's id, so that version 2 adds and removes one key.
# Version 1 writes {0} at offset 1 and {0, 1} at 43; version 2 is edited to move the first file from one to the other.
matrix:
  order: [usual, reversed]
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: {files: [[10, 11, 12], [20, 21, 22]]}
  - delete: id IN (10, 20, 21)
    expect: {log: [{action: add, has: {deletionVector.offset: 43, deletionVector.cardinality: 2}}]}
  - delete: id = 11
    write: {action_order: "{{ order }}"}
    expect: {rows: [12, 22]}
tamper:
  - {copy: {vector: 1}, to: deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin}
  - {edit: {commit: 1}, action: add, index: 0, set: &shared {deletionVector.pathOrInlineDv: "^-aqEH.-t@S}K{vb[*k^"}}
  - {edit: {commit: 2}, action: remove, set: *shared}
  - {edit: {commit: 2}, action: add, set: {<<: *shared, deletionVector.offset: 43}}
