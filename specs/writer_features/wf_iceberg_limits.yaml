# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer keeps the partition columns of a table compatible with Iceberg, and may widen as Iceberg does.
covers: [iceberg.replace, widen.iceberg]
tags: [writer]
# Catches a writer that checks compatibility only when it creates the table.
schema: {n: int, d: "decimal(6,2)", part: string}
partition_by: [part]
properties: {delta.enableIcebergCompatV1: true, delta.columnMapping.mode: name, delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [[1, 1.25, x]]
    refuses:
      - overwrite: {partition_by: [n], rows: [[1, 1.25, x]]}
  - alter: {change_type: {n: long, d: "decimal(8,2)"}}
    expect: {rows: [[1, 1.25, x]]}
