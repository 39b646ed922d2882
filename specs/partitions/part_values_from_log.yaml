# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes partition values from the log, not from the names of folders.
covers: [data.partition-from-log]
# Catches a reader that parses `column=value` from the path, to return it or only to prune, or for a null.
matrix:
  paths: [misleading, random_prefix]
schema: {id: int, city: string, year: int}
partition_by: [city, year]
write: {paths: "{{ paths }}"}
versions: latest
commits:
  - append: &rows [[1, Oslo, 2023], [2, Rome, 2024], [3, null, null]]
    expect: {rows: *rows}
reads:
  - {name: city, where: city = 'Oslo', expect: {rows: [[1, Oslo, 2023]]}}
  - {name: year, where: year >= 2024, expect: {rows: [[2, Rome, 2024]]}}
