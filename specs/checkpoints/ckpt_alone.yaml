# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint of the latest version, with no commit before or after it, gives the whole table.
covers: ["{{ kind.rule }}", ckpt.rows, ckpt.schema, ckpt.content, cleanup.checkpoint, quirk.ckpt-data-change]
# Catches a reader that needs commit 0, reads one part or sidecar, or skips adds with `dataChange: false`.
matrix:
  kind:
    - {name: classic, rule: ckpt.classic, form: {format: classic}}
    - {name: parts, rule: ckpt.multi.name, form: {parts: 3}}
    - {name: json, rule: ckpt.uuid, form: {format: v2_json}}
    - {name: parquet, rule: ckpt.uuid, form: {format: v2_parquet}}
    - {name: json_sidecars, rule: ckpt.v2.sidecar, form: {format: v2_json, sidecars: 2}}
    - {name: parquet_sidecars, rule: ckpt.v2.sidecar, form: {format: v2_parquet, sidecars: 2}}
    - {name: classic_name, rule: ckpt.v2.compat, form: {naming: classic, sidecars: 2}}
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3], [4]]}
  - append: {files: [[5], [6], [7], [8]]}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
    expect: {rows: [1, 2, 3, 4, 5, 6, 7, 8], files: 8}
versions: latest
