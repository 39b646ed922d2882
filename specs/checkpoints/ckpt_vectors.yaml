# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Deletion vectors in a checkpoint apply, and a tombstone under an older vector does not hide the live file.
covers: ["{{ kind.rule }}", dv.apply, file.key, replay.unique-path, text.ckpt-schema]
source: https://github.com/duckdb/duckdb-delta/issues/150
# Catches a reader that drops the vector or its offset, keys a checkpoint's files by path, or takes a null vector for one.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, json_sidecars, parquet_sidecars]}
schema:
  id: long
properties:
  delta.enableDeletionVectors: true
commits:
  - append: {files: [[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11], [12]]}
  - delete: id IN (1, 5, 9)
  - delete: id = 10
    write: {vector_storage: inline}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - delete: id IN (6, 7)
    expect: {rows: [2, 3, 4, 8, 11, 12], log: [{action: remove, count: 2, has: [deletionVector]}]}
reads:
  - {name: at_checkpoint, version: 2, expect: {rows: [2, 3, 4, 6, 7, 8, 11, 12]}}
versions: latest
