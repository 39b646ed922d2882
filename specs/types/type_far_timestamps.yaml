# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns timestamps that do not fit 64 bits of nanoseconds.
covers: [schema.primitives, parquet.timestamp]
tags: [writer]
# Catches a reader that wraps or clamps outside 1677 to 2262, or passes microseconds through a double.
matrix:
  type: [timestamp, timestamp_ntz]
schema: {t: "{{ type }}"}
versions: latest
commits:
  - append: &rows [0001-01-01 00:00:00, 1582-10-10 00:00:00.000001, 2262-04-12 00:00:00.000001, 9999-12-31 23:59:59.999999]
    expect: {rows: *rows}
