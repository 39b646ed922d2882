# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: In a compaction file one path is live under its newest vector and removed under the others.
covers: [compact.content, file.key, dv.apply]
# Catches a reader that keys a compaction's actions by path alone.
matrix:
  storage: [file, inline]
schema:
  id: long
properties:
  delta.enableDeletionVectors: true
write: {vector_storage: "{{ storage }}"}
commits:
  - append: [1, 2, 3, 4]
  - delete: id = 1
  - delete: id = 3
    then: [{compact_log: {from: 1}}]
    expect: {rows: [2, 4]}
versions: latest
