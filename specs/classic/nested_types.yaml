# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a struct, an array and a map, the empty map included.
covers: [schema.struct, schema.array, schema.map, parquet.nested]
tags: [classic]
schema:
  pk: int
  struct: struct<float64 double, bool boolean>
  array: array<short>
  map: map<string, int>
commits:
  - append:
      - [0, [0, true], [0], {}]
      - [1, [1, false], [0, 1], {0: 0}]
      - [2, [2, true], [0, 1, 2], {0: 0, 1: 1}]
      - [3, [3, false], [0, 1, 2, 3], {0: 0, 1: 1, 2: 2}]
      - [4, [4, true], [0, 1, 2, 3, 4], {0: 0, 1: 1, 2: 2, 3: 3}]
    expect:
      count: 5
      all: struct.float64 = pk AND size(array) = pk + 1 AND size(map) = pk
