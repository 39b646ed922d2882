# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Commits after a checkpoint remove files that it lists and add others.
covers: ["{{ kind.rule }}", replay.files, replay.order, remove.tombstone]
# Catches a reader that stops at the checkpoint, skips the first commit after it, applies the checkpoint last,
# filters only some parts or sidecars by later removes, or scans the checkpoint's tombstones.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, parquet, json_sidecars, parquet_sidecars, classic_name]}
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3], [4], [5], [6], [7], [8]]}
  - delete: id = 4
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - delete: id IN (1, 2, 6, 8)
  - append: [9]
    expect: {rows: [3, 5, 7, 9]}
reads:
  - {name: at_checkpoint, version: 1, expect: {rows: [1, 2, 3, 5, 6, 7, 8]}}
  - {name: one_after, version: 2, expect: {rows: [3, 5, 7]}}
versions: latest
