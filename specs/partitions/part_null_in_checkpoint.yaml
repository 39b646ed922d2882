# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes both null and the empty string in a checkpoint's partition values as null.
covers: [partition.null-empty, quirk.partition-null, ckpt.schema]
# Catches a reader that applies the rule only to commits, or drops a map's null entries and shifts the rest.
matrix:
  nulls: [json, empty]
  checkpoint: [{name: classic, options: {format: classic}}, {name: sidecar, options: {format: v2_parquet, sidecars: 1}}]
schema: {id: int, s: string, n: int}
partition_by: [s, n]
write: {null_partitions: "{{ nulls }}"}
versions: latest
commits:
  - append: [[1, null, 7], [2, "8", null], [3, null, null]]
  - append: [[4, a, 9]]
    then: [{checkpoint: "{{ checkpoint.options }}"}, clean_log]
    expect:
      rows: [[1, null, 7], [2, "8", null], [3, null, null], [4, a, 9]]
reads:
  - {name: missing, where: s IS NULL, expect: {rows: [[1, null, 7], [3, null, null]]}}
