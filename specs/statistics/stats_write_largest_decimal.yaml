# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table still loads, from a checkpoint too, when a bound is the largest value of a wide decimal.
covers: [stats.tight, schema.decimal, ckpt.stats-struct]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/2974
# Catches a writer that rounds the bound up to 1e32, which its own precision cannot hold.
schema: {v: "decimal(38,6)"}
properties:
  delta.checkpoint.writeStatsAsStruct: true
versions: latest
commits:
  - append: [99999999999999999999999999999999.999999]
  - append: [-99999999999999999999999999999999.999999, 0.000001]
    then: [checkpoint, clean_log]
    expect: {count: 3}
reads:
  - {name: largest, where: v > 99999999999999999999999999999999.999998, expect: {rows: [99999999999999999999999999999999.999999]}}
  - {name: small, where: v = 0.000001, expect: {rows: [0.000001]}}
