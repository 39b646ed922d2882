# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Typed partition values in a checkpoint prune the same files as the text ones.
covers: ["{{ kind.rule }}", ckpt.partition-parsed]
# Catches a reader that matches `partitionValues_parsed` to the schema by position, prunes null partitions
# wrongly, or expects typed values in the commits that follow too.
matrix:
  kind: {checkpoint_forms: [classic, parts, parquet, json_sidecars]}
schema: {id: long, n: int, d: date, t: timestamp, m: "decimal(5,2)"}
partition_by: [m, t, d, n]
properties:
  delta.checkpoint.writeStatsAsStruct: true
commits:
  - append:
      - [1, 9, 1969-12-31, "2024-01-01T00:00:00.000001Z", 1.50]
      - [2, 10, 2024-02-29, "2024-01-01T00:00:00Z", -0.05]
  - append: [{id: 3}]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - append: [{id: 4, n: 10}]
reads:
  - {name: number, where: n > 9, expect: {count: 2, all: "id IN (2, 4)"}}
  - {name: nulls, where: d IS NULL, expect: {count: 2, all: "id IN (3, 4)"}}
  - {name: time, where: "t > TIMESTAMP '2024-01-01 00:00:00' AND m = 1.50", expect: {count: 1, all: id = 1}}
versions: latest
