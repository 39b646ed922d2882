# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Typed statistics of a file with a vector count its deleted rows, and their bounds are wide.
covers: ["{{ kind.rule }}", ckpt.stats-struct, stats.wide, stats.wide-nulls, dv.num-records]
# Catches a reader that answers a count from `stats_parsed` without the vector, or misses `tightBounds` there.
matrix:
  kind: {checkpoint_forms: [classic, json_sidecars]}
schema:
  id: long
properties:
  delta.enableDeletionVectors: true
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
commits:
  - append: {files: [[1, 5], [2, 6, null]]}
  - delete: id IN (1, 6)
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
    expect: {rows: [5, 2, null]}
reads:
  - {name: not_null, where: id IS NOT NULL, expect: {rows: [5, 2]}}
versions: latest
