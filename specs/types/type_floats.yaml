# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns floats and doubles bit for bit, with NaN, infinities, both zeros and subnormals.
covers: [schema.primitives, parquet.simple]
tags: [writer]
# Catches a reader that turns NaN into null, -0.0 into 0.0, flushes subnormals, or reads a double as a float.
schema: {id: int, f: float, d: double}
versions: latest
commits:
  - append: &rows
      - [1, NaN, NaN]
      - [2, Infinity, Infinity]
      - [3, -Infinity, -Infinity]
      - [4, -0.0, -0.0]
      - [5, 0.0, 0.0]
      - [6, 1.4e-45, 4.9e-324]
      - [7, 3.4028235e38, 1.7976931348623157e308]
      - [8, 0.1, 0.30000000000000004]
      - [9, null, null]
    expect: {rows: *rows}
reads:
  - {name: missing, where: d IS NULL, expect: {rows: [{id: 9}]}}
