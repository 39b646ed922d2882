# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader allows for floored timestamp bounds inside a struct, and at the last instant of 9999.
covers: [stats.truncation, stats.fields]
# Catches a reader that widens only top-level maximums, or overflows when it adds the millisecond.
schema:
  id: int
  s: struct<t timestamp, n timestamp_ntz>
versions: latest
commits:
  - append:
      files:
        - [[1, [2024-01-01 00:00:00.000999, 2024-01-01 00:00:00.000999]]]
        - [[2, [9999-12-31 23:59:59.999999, 9999-12-31 23:59:59.999999]]]
    expect: {files: 2}
reads:
  - {name: zoned, where: "s.t > TIMESTAMP '2024-01-01 00:00:00.0005'", expect: {count: 2}}
  - {name: zoneless, where: "s.n > TIMESTAMP_NTZ '2024-01-01 00:00:00.0005'", expect: {count: 2}}
  - {name: last, where: "s.t = TIMESTAMP '9999-12-31 23:59:59.999999'", expect: {count: 1, all: id = 2}}
