# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A mapped partition column of any type is filled from the log.
covers: [cm.log-names, partition.ntz, partition.timestamp-utc, partition.number, partition.boolean]
# Catches a reader that maps partition values for only some types, as DuckDB returned null for timestamp_ntz.
matrix:
  mode: [name, id]
  key:
    - {name: ntz, type: timestamp_ntz, a: "2024-01-01 10:30:00.123456", b: "1969-12-31 23:59:59", literal: "TIMESTAMP_NTZ '1969-12-31 23:59:59'"}
    - {name: timestamp, type: timestamp, a: "2024-01-01T10:30:00.123456Z", b: "1969-12-31T23:59:59Z", literal: "TIMESTAMP '1969-12-31 23:59:59Z'"}
    - {name: decimal, type: "decimal(5,2)", a: "1.50", b: "-0.01", literal: "-0.01"}
    - {name: boolean, type: boolean, a: "true", b: "false", literal: "false"}
schema: {id: int, part: "{{ key.type }}"}
partition_by: [part]
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: &rows [[1, "{{ key.a }}"], [2, "{{ key.b }}"], [3, null]]
    expect: {rows: *rows}
reads:
  - {name: one, where: "part = {{ key.literal }}", columns: [id], expect: {rows: [2]}}
