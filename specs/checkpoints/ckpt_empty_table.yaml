# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint with no live file gives an empty table with its schema.
covers: ["{{ kind.rule }}", ckpt.rows, ckpt.v2.all-or-none]
# Catches a reader that fails on an `add` column of nulls or on a part or sidecar with no rows, or scans tombstones.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, parquet_sidecars]}
schema:
  id: long
  city: string
partition_by: [city]
commits:
  - append: [[1, Oslo]]
  - delete: id = 1
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
    expect: {count: 0, files: 0}
versions: latest
