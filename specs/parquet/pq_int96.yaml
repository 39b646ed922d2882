# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes INT96 timestamps as a Julian day and nanoseconds, at any depth.
covers: [parquet.timestamp]
# Catches a reader that is a day or half a day out, loses microseconds, or converts only top-level columns.
schema: {id: int, t: timestamp, s: struct<t timestamp>, a: array<timestamp>, m: "map<string, timestamp>"}
write: {timestamps: int96}
versions: latest
commits:
  - append: &rows
      - [1, &late 2024-02-29 23:59:59.999999, [*late], [*late, null], {k: *late}]
      - [2, &early 1969-12-31 00:00:00.000001, [*early], [*early], {k: *early}]
      - [3, 1970-01-01 00:00:00, [null], [], {}]
    expect: {rows: *rows}
reads:
  - {name: equal, where: "t = TIMESTAMP '2024-02-29 23:59:59.999999'", expect: {count: 1, all: id = 1}}
  - {name: before_1970, where: "s.t < TIMESTAMP '1970-01-01 00:00:00'", expect: {count: 1, all: id = 2}}
