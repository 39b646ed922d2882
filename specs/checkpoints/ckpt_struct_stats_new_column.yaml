# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A column added after a checkpoint is absent from its typed statistics, and null in its files.
covers: [ckpt.stats-struct, data.missing-column]
# Catches a reader that reads `stats_parsed` with the current schema and fails, or takes a missing null count for 0.
schema:
  id: long
properties:
  delta.checkpoint.writeStatsAsJson: false
  delta.checkpoint.writeStatsAsStruct: true
commits:
  - append: [1]
  - append: [2]
    then: [checkpoint, clean_log]
  - alter: {add_columns: {n: int}}
  - append: [[3, 7]]
reads:
  - {name: nulls, where: n IS NULL, expect: {rows: [[1, null], [2, null]]}}
  - {name: value, where: n = 7, expect: {rows: [[3, 7]]}}
versions: latest
