# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses the changes that Iceberg could not follow.
covers: [iceberg.v1.limits, iceberg.replace, widen.iceberg]
tags: [writer]
# Catches a writer that checks compatibility only when it creates the table.
schema: {n: int, d: "decimal(6,2)", part: string}
partition_by: [part]
properties: {delta.enableIcebergCompatV1: true, delta.columnMapping.mode: name, delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [[1, 1.25, x]]
    refuses:
      - alter: {add_columns: {list: array<int>}}
      - alter: {change_type: {n: double}}
      - alter: {change_type: {d: "decimal(8,4)"}}
      - overwrite: {partition_by: [n], rows: [[1, 1.25, x]]}
  - alter: {change_type: {n: long, d: "decimal(8,2)"}}
    expect: {rows: [[1, 1.25, x]]}
