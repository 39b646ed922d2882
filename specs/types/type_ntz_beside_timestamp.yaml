# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader keeps timestamp_ntz apart from timestamp at every depth, and never shifts it.
covers: [ntz.feature, schema.primitives, parquet.timestamp, text.type-names]
tags: [writer]
# Catches a reader that gives it a zone, or knows it only at the top level. In New York the first
# clock time is skipped and the second occurs twice.
schema:
  zoned: timestamp
  plain: timestamp_ntz
  s: struct<zoned timestamp, plain timestamp_ntz>
  a: array<timestamp_ntz>
  m: map<string, timestamp_ntz>
versions: latest
commits:
  - append: &rows
      - - 2024-03-10T02:30:00-05:00
        - 2024-03-10 02:30:00
        - [2024-11-03T01:30:00Z, 2024-11-03 01:30:00.000001]
        - [1969-12-31 23:59:59.999999, null]
        - {k: 2024-03-10 02:30:00}
    expect:
      rows: *rows
      all: hour(zoned) = 7 AND hour(plain) = 2
      protocol: {reader: 3, writer: 7}
