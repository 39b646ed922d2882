# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An empty partition value in a checkpoint is null, as it is in a commit.
covers: ["{{ kind.rule }}", partition.null-empty]
# Catches a reader that applies the rule only where it parses JSON.
matrix:
  kind: {checkpoint_forms: [classic, parquet_sidecars]}
schema: {id: long, n: int}
partition_by: [n]
write: {null_partitions: empty}
commits:
  - append: [[1, null]]
  - append: [[2, 0]]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
reads:
  - {name: nulls, where: n IS NULL, expect: {rows: [[1, null]]}}
versions: latest
