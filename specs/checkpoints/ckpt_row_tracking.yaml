# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint of a table with row tracking gives its rows, their ids and none of the hidden columns.
covers: ["{{ kind.rule }}", rt.carry, rt.hidden, rt.high-water]
# Catches a reader that fails on a checkpoint's row id fields or system domain, or a writer that drops them.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, parquet_sidecars]}
schema: {id: long, note: string}
properties:
  delta.enableRowTracking: true
commits:
  - append: {files: [[[1, a], [2, b]], [[3, c]]]}
  - update: {set: {note: "'z'"}, where: id = 2}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - append: [[4, d]]
    expect: {rows: [[1, a], [2, z], [3, c], [4, d]], log: [{action: add, has: {baseRowId: 5}}]}
reads:
  - name: ids
    columns: [id, _metadata.row_id, _metadata.row_commit_version]
    expect: {rows: [[1, 0, 0], [2, 1, 1], [3, 2, 0], [4, 5, 2]]}
versions: latest
