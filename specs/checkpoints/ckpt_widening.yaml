# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint written before a column was widened keeps the narrow type in its statistics and partition values.
covers: ["{{ kind.rule }}", widen.read, ckpt.stats-struct]
# Catches a reader that reads typed statistics as the wide type without converting them.
matrix:
  kind: {checkpoint_forms: [classic, parts, parquet, json_sidecars]}
schema: {n: int, m: "decimal(4,1)", p: short}
partition_by: [p]
properties:
  delta.enableTypeWidening: true
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
commits:
  - append: [[-1, 1.5, 1]]
  - append: [[2147483647, 999.9, 2]]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - alter: {change_type: {n: long, m: "decimal(12,4)", p: int}}
  - append: [[2147483648, 0.0015, 70000]]
reads:
  - {name: number, where: n >= 2147483647 AND p > 1, expect: {count: 2}}
  - {name: scale, where: m = 1.5000, expect: {rows: [[-1, 1.5, 1]]}}
versions: latest
