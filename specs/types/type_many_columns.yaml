# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader keeps 70 columns apart and in order.
covers: [schema.struct, stats.fields]
tags: [writer]
# Catches a reader that keeps a set of columns in 32 or 64 bits, or sorts their names as text (c10 before c2).
schema: {
  c1: int, c2: int, c3: int, c4: int, c5: int, c6: int, c7: int, c8: int, c9: int, c10: int,
  c11: int, c12: int, c13: int, c14: int, c15: int, c16: int, c17: int, c18: int, c19: int, c20: int,
  c21: int, c22: int, c23: int, c24: int, c25: int, c26: int, c27: int, c28: int, c29: int, c30: int,
  c31: int, c32: int, c33: int, c34: int, c35: int, c36: int, c37: int, c38: int, c39: int, c40: int,
  c41: int, c42: int, c43: int, c44: int, c45: int, c46: int, c47: int, c48: int, c49: int, c50: int,
  c51: int, c52: int, c53: int, c54: int, c55: int, c56: int, c57: int, c58: int, c59: int, c60: int,
  c61: int, c62: int, c63: int, c64: int, c65: int, c66: int, c67: int, c68: int, c69: int, c70: int }
versions: latest
commits:
  - append:
      - [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
         21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40,
         41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60,
         61, 62, 63, 64, 65, 66, 67, 68, 69, 70]
  - append:
      - [101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120,
         121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140,
         141, 142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155, 156, 157, 158, 159, 160,
         161, 162, 163, 164, 165, 166, 167, 168, 169, 170]
    expect:
      count: 2
      contains: [{c1: 1, c10: 10, c70: 70}, {c1: 101, c10: 110, c70: 170}]
      log: [{action: add, has: [stats.minValues.c32], lacks: [stats.minValues.c33]}]
reads:
  - {name: beyond_32, where: c33 = 133, columns: [c65, c1, c33], expect: {rows: [[165, 101, 133]]}}
  - {name: beyond_64, where: c70 = 70, expect: {count: 1, all: c1 = 1}}
