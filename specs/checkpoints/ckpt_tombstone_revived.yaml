# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file that is a tombstone in the checkpoint is live again once a later commit adds it.
covers: ["{{ kind.rule }}", replay.files, remove.tombstone]
# Catches a reader that subtracts every remove that it has seen from every add.
matrix:
  kind: {checkpoint_forms: [classic, json, parquet_sidecars]}
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
  - overwrite: [3]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - restore: 0
    expect: {rows: [1, 2], log: [{action: add, count: 2}, {action: remove, count: 1}]}
versions: latest
