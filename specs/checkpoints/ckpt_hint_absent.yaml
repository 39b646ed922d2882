# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Without `_last_checkpoint`, a checkpoint is found by listing the log.
covers: [lastckpt.hint, "{{ kind.rule }}"]
# Catches a reader that looks for checkpoints only through the hint, or does not know every kind by its name.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, parquet_sidecars, classic_name]}
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
  - append: [4]
    then: [{checkpoint: "{{ dict(kind.form, last_checkpoint='unchanged') }}"}, clean_log]
  - append: [5]
    expect: {rows: [1, 2, 3, 4, 5]}
versions: latest
