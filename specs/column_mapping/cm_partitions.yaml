# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Partition values are looked up by physical name, while `partitionColumns` holds display names.
covers: [cm.log-names, data.partition-from-log]
source: https://github.com/duckdb/duckdb-delta/issues/50
# Catches a reader that looks partition values up by display name, when it fills the column or prunes files.
matrix:
  mode: [name, id]
schema: {city: string, id: int, day: date}
partition_by: [day, city]
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: &rows [[Oslo, 1, 2024-01-01], [Rome, 2, 2024-01-01], [Oslo, 3, 2024-02-29], [null, 4, null]]
    expect:
      rows: *rows
      log:
        - {action: metaData, has: {partitionColumns: [day, city]}}
        - {action: add, count: 4, lacks: [partitionValues.city]}
reads:
  - {name: both, where: city = 'Oslo' AND day > DATE '2024-01-01', expect: {rows: [[Oslo, 3, 2024-02-29]]}}
  - {name: no_city, where: city IS NULL, columns: [id], expect: {rows: [4]}}
