# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Partition values of every type, and nulls, come out of a checkpoint as they went in.
covers: ["{{ kind.rule }}", ckpt.schema, data.partition-from-log, quirk.partition-null]
source: https://github.com/ClickHouse/ClickHouse/issues/48867
# Catches a reader that leaves a checkpoint's partition columns empty, or shifts the map's values past a null.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, json_sidecars, parquet_sidecars]}
schema: {id: long, s: string, n: int, b: boolean, d: date, t: timestamp, m: "decimal(5,2)"}
partition_by: [t, s, m, n, d, b]
write: {paths: flat}
commits:
  - append: &first
      - [1, a b/c%20, -1, true, 1969-12-31, "2024-01-01T01:02:03.000004Z", -1.50]
      - [2, null, 0, null, 2024-02-29, null, 0.05]
  - append:
      - [3, "null", null, false, null, "1970-01-01T00:00:00Z", null]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
    expect: {count: 3, contains: *first}
reads:
  - {name: pruned, where: s IS NULL AND n = 0, expect: {count: 1, all: id = 2}}
versions: latest
