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
vars: {columns: 70}
versions: latest
commits:
  - append: ["{{ range(1, columns + 1) | list }}"]
  - append: ["{{ range(101, columns + 101) | list }}"]
    expect:
      count: 2
      all: c10 = c1 + 9 AND c70 = c1 + 69
      log: [{action: add, has: [stats.minValues.c32], lacks: [stats.minValues.c33]}]
reads:
  - {name: beyond_32, where: c33 = 133, columns: [c65, c1, c33], expect: {rows: [[165, 101, 133]]}}
  - {name: beyond_64, where: c70 = 70, expect: {count: 1, all: c1 = 1}}
