# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Every row group of a checkpoint is read.
covers: ["{{ kind.rule }}", ckpt.rows]
# Each action has a row group to itself.
# Catches a reader that reads the first row group, or skips one whose `add` or `metaData` statistics are all null.
matrix:
  kind: {checkpoint_forms: [classic, parquet_sidecars]}
schema:
  id: long
write: {row_group_rows: 1}
commits:
  - append: {files: [[1], [2], [3], [4], [5], [6]]}
    txn: {app: loader, version: 7}
  - delete: id = 2
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
    expect: {rows: [1, 3, 4, 5, 6]}
reads:
  - {name: last_file, where: id = 6, expect: {rows: [6]}}
versions: latest
