# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file that is a tombstone in the checkpoint is live again once a later commit adds it.
covers: ["{{ kind.rule }}", replay.files, remove.tombstone]
# Catches a reader that subtracts every remove that it has seen from every add.
matrix:
  kind:
    - {name: classic, rule: ckpt.classic, form: {format: classic}}
    - {name: json, rule: ckpt.uuid, form: {format: v2_json}}
    - {name: parquet_sidecars, rule: ckpt.v2.sidecar, form: {format: v2_parquet, sidecars: 2}}
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
  - overwrite: [3]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - restore: 0
    expect: {rows: [1, 2], log: [{action: add, count: 2}, {action: remove, count: 1}]}
versions: latest
