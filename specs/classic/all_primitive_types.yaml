# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns every primitive type of the first protocol version as that type.
covers: [schema.primitives, parquet.ints, parquet.simple]
tags: [classic]
schema:
  utf8: string
  int64: long
  int32: int
  int16: short
  int8: byte
  float32: float
  float64: double
  bool: boolean
  binary: binary
  decimal: decimal(5,3)
  date32: date
  timestamp: timestamp
commits:
  - append:
      - [0, 0, 0, 0, 0, 0, 0, true, {hex: ""}, 10, 1970-01-01, 1970-01-01T00:00:00Z]
      - [1, 1, 1, 1, 1, 1, 1, false, {hex: "00"}, 11, 1970-01-02, 1970-01-01T01:00:00Z]
      - [2, 2, 2, 2, 2, 2, 2, true, {hex: "0000"}, 12, 1970-01-03, 1970-01-01T02:00:00Z]
      - [3, 3, 3, 3, 3, 3, 3, false, {hex: "000000"}, 13, 1970-01-04, 1970-01-01T03:00:00Z]
      - [4, 4, 4, 4, 4, 4, 4, true, {hex: "00000000"}, 14, 1970-01-05, 1970-01-01T04:00:00Z]
    expect:
      count: 5
      all:
        - length(binary) = int64 AND decimal = 10 + int8 AND bool = (int32 % 2 = 0)
        - hour(timestamp) = int16 AND day(date32) = float64 + 1
