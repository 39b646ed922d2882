# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader parses timestamp partition values from year 1 to year 9999.
covers: [partition.timestamp-utc, partition.ntz]
source: https://github.com/ClickHouse/ClickHouse/pull/121544
# Catches a reader that counts nanoseconds in 64 bits or seconds in 32, or uses the Julian calendar before 1582.
matrix:
  type: [timestamp, timestamp_ntz]
schema: {id: int, p: "{{ type }}"}
partition_by: [p]
versions: latest
commits:
  - append: &rows
      - [1, 0001-01-01 00:00:00]
      - [2, 1582-10-10 12:00:00]
      - [3, 2038-01-19 03:14:08]
      - [4, 2262-04-12 00:00:00]
      - [5, 9999-12-31 23:59:59.999999]
    expect: {rows: *rows}
reads:
  - {name: late, where: "p > {{ type | upper }} '2038-01-19 03:14:08'", expect: {count: 2, all: id > 3}}
