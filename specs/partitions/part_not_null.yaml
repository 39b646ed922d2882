# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader filters on a NOT NULL partition column, which no file has statistics for.
covers: [stats.fields, ckpt.partition-parsed]
tags: [writer]
source: https://github.com/duckdb/duckdb-delta/issues/96
# Catches a reader that parses statistics with the column's own nullability, and a writer that does so for a checkpoint.
matrix:
  log: [json, parsed]
schema: {id: long not null, p: int not null}
partition_by: [p]
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: [[1, 0], [2, 1], [3, 1]]
    expect:
      log: [{action: add, count: 2, lacks: [stats.minValues.p, stats.nullCount.p]}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: equal, where: p = 1, expect: {rows: [[2, 1], [3, 1]]}}
  - {name: both, where: p = 1 AND id > 2, expect: {rows: [[3, 1]]}}
