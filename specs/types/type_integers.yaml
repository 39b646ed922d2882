# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns each integer type's least and greatest values, signed and at its own width.
covers: [schema.primitives, parquet.ints]
tags: [writer]
# Catches a reader that reads unsigned, narrows, passes a long through a double, or takes the least value for null.
schema: {b: byte, s: short, i: int, l: long}
versions: latest
commits:
  - append: &rows
      - [-128, -32768, -2147483648, -9223372036854775808]
      - [127, 32767, 2147483647, 9223372036854775807]
      - [-1, 128, 32768, 9007199254740993]
      - [0, 0, 0, 0]
      - [null, null, null, null]
    expect: {rows: *rows}
reads:
  - {name: negative, where: b < 0, expect: {count: 2}}
