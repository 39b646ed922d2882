# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint of the latest version, with no commit before or after it, gives the whole table.
covers: ["{{ kind.rule }}", ckpt.rows, ckpt.schema, ckpt.content, cleanup.checkpoint, quirk.ckpt-data-change]
# Catches a reader that needs commit 0, reads one part or sidecar, or skips adds with `dataChange: false`.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, parquet, json_sidecars, parquet_sidecars, classic_name]}
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3], [4]]}
  - append: {files: [[5], [6], [7], [8]]}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
    expect: {rows: [1, 2, 3, 4, 5, 6, 7, 8], files: 8}
versions: latest
