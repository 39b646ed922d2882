# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader puts partition columns at their places in the schema, whatever their order in `partitionColumns`.
covers: [data.partition-from-log, meta.fields]
source: https://github.com/Eventual-Inc/Daft/issues/5668
# Catches a reader that appends them, pairs values by position, or counts them when it picks file columns.
# All columns have one type, so that a swap is silent.
matrix:
  log: [json, parsed]
schema: {z: int, x: int, a: int, y: int, m: int}
partition_by: [m, z, a]
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: &rows [[1, 2, 3, 4, 5], [5, 4, 1, 2, 3], [1, 6, 5, 7, 3], [1, 8, 5, 9, 3]]
    expect: {rows: *rows, files: 3}
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: first, where: z = 5, expect: {rows: [[5, 4, 1, 2, 3]]}}
  - {name: two, where: a = 5 AND m = 3, expect: {count: 2, all: x > 5}}
  - {name: data, where: y = 2, expect: {rows: [[5, 4, 1, 2, 3]]}}
  - {name: mixed, columns: [m, y, z], expect: {rows: [[5, 4, 1], [3, 2, 5], [3, 7, 1], [3, 9, 1]]}}
  - {name: only_partitions, columns: [a], expect: {rows: [3, 1, 5, 5]}}
