# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The columns and fields of a write go into the table's by name, in whatever order they come.
covers: [data.types, data.partition-from-log]
tags: [writer]
source: https://github.com/ClickHouse/ClickHouse/issues/86175
# Every value has the same type. Catches a writer that goes by position for the data, the statistics, the
# partition value or a struct's fields.
matrix:
  mode: [none, name]
schema: a INT, b INT, s STRUCT<x INT, y INT>, p INT
partition_by: [p]
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - create
  - append: {columns: "p int, a int, s struct<x int, y int>, b int", rows: [[5, 1, [3, 4], 2]]}
  - append: {columns: "a int, b int, s struct<y int, x int>, p int", rows: [[10, 20, [40, 30], 50]]}
    expect: {rows: [[1, 2, [3, 4], 5], [10, 20, [30, 40], 50]]}
