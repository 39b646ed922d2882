# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint's typed statistics and partition values keep the types of its own version.
covers: [widen.read, ckpt.stats-struct, ckpt.partition-parsed]
# Catches a reader that reads `stats_parsed` or `partitionValues_parsed` as the current types without converting them.
schema: {n: int, d: "decimal(5,2)", at: date, part: short}
partition_by: [part]
properties:
  delta.enableTypeWidening: true
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: [[-1, 1.25, 2024-02-29, 1], [5, 9.00, 2020-01-01, 2]]
    then: [checkpoint]
  - alter: {change_type: {n: long, d: "decimal(9,4)", at: timestamp_ntz, part: long}}
    then: [clean_log]
    expect:
      rows: [[-1, 1.25, "2024-02-29 00:00:00", 1], [5, 9, "2020-01-01 00:00:00", 2]]
reads:
  - {name: integers, where: n < 0 AND part = 1, expect: {count: 1}}
  - {name: decimal, where: d >= 9, columns: [n], expect: {rows: [5]}}
  - {name: date, where: "at >= TIMESTAMP_NTZ '2024-02-29 00:00:00'", columns: [n], expect: {rows: [-1]}}
