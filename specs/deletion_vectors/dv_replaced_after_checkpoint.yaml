# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector in a checkpoint is applied, and gives way to the one that a later commit adds for the same path.
covers: [dv.unique-id, file.key, replay.files, ckpt.content, text.ckpt-schema]
tags: [writer]
source: https://github.com/trinodb/trino/pull/26145
# Catches a reader that drops a checkpoint's descriptors, lets a tombstone of the same path hide the live file, or
# builds another id from a checkpoint's row than from JSON (a null offset read as 0); and a writer that mangles the struct.
matrix:
  storage: [file, inline]
  order: [usual, reversed]
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: "{{ storage }}", action_order: "{{ order }}"}
versions: latest
commits:
  - append:
      files: [[10, 11, 12], [20, 21, 22], [30, 31, 32], [40, 41]]
  - delete: id IN (10, 21, 32)
  - delete: id = 12
    then: [checkpoint, clean_log]
  - delete: id IN (22, 30, 31)
    expect: {rows: [11, 20, 40, 41], files: 3}
reads:
  - {name: at_checkpoint, version: 2, expect: {rows: [11, 20, 22, 30, 31, 40, 41]}}
