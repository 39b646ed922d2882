# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An unfinished multi-part checkpoint does not hide a complete one of the same version.
covers: [ckpt.multi.incomplete, ckpt.choose]
# Catches a reader that drops the whole version, or reads the stray parts along with the complete checkpoint.
matrix:
  kind: {checkpoint_forms: [classic, parts]}
schema:
  id: long
commits:
  - append: [100]
  - append: {generate: {count: 12, rows_per_file: 1, columns: {id: i}}}
    then:
      - checkpoint: {parts: 2, last_checkpoint: unchanged}
      - checkpoint: "{{ dict(kind.form, last_checkpoint='unchanged') }}"
      - clean_log
    expect: {count: 13}
tamper:
  - remove: _delta_log/00000000000000000001.checkpoint.0000000002.0000000002.parquet
versions: latest
