# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader finds a partition value of any type under its column's physical name.
covers: [cm.log-names, partition.ntz, partition.timestamp-utc, partition.date, partition.number, partition.boolean]
# Catches a reader that maps the name for some types only, as DuckDB does not for timestamp_ntz.
matrix:
  mode: [name, id]
  log: [json, parsed]
schema: {id: int, ntz: timestamp_ntz, at: timestamp, day: date, price: "decimal(5,2)", flag: boolean, text: string}
partition_by: [ntz, at, day, price, flag, text]
properties:
  delta.columnMapping.mode: "{{ mode }}"
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: &rows
      - [1, 2021-11-18 02:30:00.123456, 2022-01-01 00:00:01, 2023-01-01, 1.50, true, a]
      - [2, 2013-07-05 17:01:00, 2012-01-01 00:00:01, 2011-01-01, -2.25, false, b]
      - {id: 3}
    expect: {rows: *rows}
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: ntz, where: "ntz = TIMESTAMP_NTZ '2021-11-18 02:30:00.123456'", expect: {count: 1, all: id = 1}}
  - {name: missing, where: ntz IS NULL, expect: {rows: [{id: 3}]}}
