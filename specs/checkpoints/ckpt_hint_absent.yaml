# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Without `_last_checkpoint`, a checkpoint is found by listing the log.
covers: [lastckpt.hint, "{{ kind.rule }}"]
# Catches a reader that looks for checkpoints only through the hint, or does not know every kind by its name.
matrix:
  kind:
    - {name: classic, rule: ckpt.classic, form: {format: classic}}
    - {name: parts, rule: ckpt.multi.name, form: {parts: 3}}
    - {name: json, rule: ckpt.uuid, form: {format: v2_json}}
    - {name: parquet_sidecars, rule: ckpt.v2.sidecar, form: {format: v2_parquet, sidecars: 2}}
    - {name: classic_name, rule: ckpt.v2.compat, form: {naming: classic, sidecars: 2}}
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
  - append: [4]
    then: [{checkpoint: "{{ dict(kind.form, last_checkpoint='unchanged') }}"}, clean_log]
  - append: [5]
    expect: {rows: [1, 2, 3, 4, 5]}
versions: latest
