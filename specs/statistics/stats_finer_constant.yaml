# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader compares bounds with a constant that is finer than the column, without rounding it.
covers: [stats.tight]
# Catches a reader that casts the constant to the column's type, or compares unscaled digits of different scales.
schema: {n: int, d: "decimal(5,2)"}
versions: latest
commits:
  - append:
      files: [[[1, 0.10]], [[2, 0.20]]]
    expect: {files: 2}
reads:
  - {name: int_below, where: n < 1.4, expect: {rows: [[1, 0.10]]}}
  - {name: int_above, where: n > 1.6, expect: {rows: [[2, 0.20]]}}
  - {name: decimal_below, where: d < 0.104, expect: {rows: [[1, 0.10]]}}
  - {name: decimal_above, where: d > 0.196, expect: {rows: [[2, 0.20]]}}
  - {name: coarser, where: d = 0.2, expect: {rows: [[2, 0.20]]}}
