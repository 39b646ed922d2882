# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Partition values come from the log, whatever the folders are called.
covers: [data.partition-from-log]
# Catches a reader that parses `column=value` folders, needs them, or prunes by them.
matrix:
  paths: [flat, random_prefix, misleading]
schema: {id: long, city: string, n: int}
partition_by: [city, n]
write: {paths: "{{ paths }}"}
commits:
  - append: [[1, Oslo, 1], [2, Rome, 2], [3, null, null]]
    expect: {rows: [[1, Oslo, 1], [2, Rome, 2], [3, null, null]]}
reads:
  - {name: pruned, where: "city = 'Rome' AND n = 2", expect: {rows: [[2, Rome, 2]]}}
versions: latest
