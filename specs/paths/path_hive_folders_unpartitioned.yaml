# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Folders that look like partitions add no column and replace no value in a table that has none.
covers: [data.partition-from-log]
# Catches a reader whose Parquet scanner discovers Hive partitions by itself.
schema:
  id: long
commits:
  - append: [1]
tamper:
  - {copy: {data: 0}, to: id=9/year=2024/part.parquet}
  - {edit: {commit: 0}, action: add, set: {path: id=9/year=2024/part.parquet}}
reads:
  - {name: filtered, where: id = 1, expect: {rows: [1]}}
versions: latest
