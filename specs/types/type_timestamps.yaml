# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns timestamps to the microsecond, on both sides of 1970.
covers: [schema.primitives, parquet.timestamp]
tags: [writer]
# Catches a reader that keeps milliseconds, rounds toward zero before 1970, or counts seconds in 32 bits.
matrix:
  type: [timestamp, timestamp_ntz]
schema: {t: "{{ type }}"}
versions: latest
commits:
  - append: &rows
      - 1900-01-01 00:00:00.000001
      - 1969-12-31 23:59:59.999999
      - 1970-01-01 00:00:00
      - 2038-01-19 03:14:08.123456
      - null
    expect: {rows: *rows}
reads:
  - {name: before_1970, where: "t < {{ type | upper }} '1970-01-01 00:00:00'", expect: {count: 2}}
