# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table kept compatible with Iceberg holds its partition columns in the files too, and they are returned once.
covers: [iceberg.mapping, iceberg.partitions, iceberg.num-records, data.partition-from-log]
tags: [writer]
# Catches a reader that returns the partition column twice, or shifts the columns that follow it.
matrix:
  compat:
    - {name: v1, properties: {delta.enableIcebergCompatV1: true, delta.columnMapping.mode: name}}
    - {name: v2, properties: {delta.enableIcebergCompatV2: true, delta.columnMapping.mode: id}}
schema: {part: int, id: int, at: timestamp}
partition_by: [part]
properties: "{{ compat.properties }}"
versions: latest
commits:
  - append: &rows [[1, 10, 2024-01-01T00:00:00.000001Z], [2, 20, null], [null, 30, null]]
    expect: {rows: *rows, log: [{action: add, count: 3, has: [stats.numRecords]}]}
reads:
  - {name: one, where: part = 2, columns: [id, part], expect: {rows: [[20, 2]]}}
