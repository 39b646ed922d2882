# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Typed statistics in a checkpoint keep each type's unit, scale and sign.
covers: [ckpt.stats-struct, stats.truncation]
# Catches a reader that compares a decimal unscaled or a timestamp in the wrong unit, forgets that the
# maximum is floored to milliseconds, or takes a nested field's bounds from the column of the same name.
matrix:
  time: [micros, int96]
schema:
  n: int
  price: decimal(20,2)
  day: date
  at: timestamp
  s: struct<n int>
properties:
  delta.checkpoint.writeStatsAsJson: false
  delta.checkpoint.writeStatsAsStruct: true
commits:
  - append: [[1, -0.05, 1969-12-31, "2024-01-01T00:00:00.000999Z", [100]]]
  - append: [[100, 12.50, 2024-02-29, "1969-12-31T23:59:59Z", [1]]]
    write: {timestamps: "{{ time }}"}
    then: [checkpoint, clean_log]
reads:
  - {name: decimal, where: price < 13.00 AND price >= 12.50, expect: {count: 1, all: n = 100}}
  - {name: date, where: "day <= DATE '1969-12-31'", expect: {count: 1, all: n = 1}}
  - {name: floored, where: "at > TIMESTAMP '2024-01-01 00:00:00.000500'", expect: {count: 1, all: n = 1}}
  - {name: nested, where: s.n = 100, expect: {count: 1, all: n = 1}}
versions: latest
