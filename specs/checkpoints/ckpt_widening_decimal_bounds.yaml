# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A decimal bound in a checkpoint has the scale that the column had when the checkpoint was written.
covers: [ckpt.stats-struct, widen.read, widen.decimal]
# The sidecar holds only adds, so its own Parquet statistics are usable.
# Catches a reader that skips a checkpoint's row groups by comparing unscaled bounds with a value of the new scale.
schema:
  m: decimal(4,1)
properties:
  delta.enableTypeWidening: true
  delta.checkpoint.writeStatsAsStruct: true
commits:
  - append: [1.5]
    then: [{checkpoint: {format: v2_parquet, sidecars: 1}}]
  - alter: {change_type: {m: "decimal(12,4)"}}
    expect: {rows: [1.5000]}
reads:
  - {name: equal, where: m = 1.5000, expect: {rows: [1.5000]}}
versions: latest
