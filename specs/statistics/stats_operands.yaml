# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader uses a column's bounds only where the filter compares that very column with a constant.
covers: [stats.tight]
# Catches a reader that does not flip the operator for a constant on the left, compares two columns' like
# bounds, looks through arithmetic, or narrows a constant to the column's type.
schema: {a: int, b: int}
versions: latest
commits:
  - append:
      files: [[[1, 9], [8, 2]], [[20, 20], [30, 40]]]
    expect: {files: 2}
reads:
  - {name: left_below, where: 10 < a, expect: {rows: [[20, 20], [30, 40]]}}
  - {name: left_from, where: 1 >= a, expect: {rows: [[1, 9]]}}
  - {name: columns, where: a > b, expect: {rows: [[8, 2]]}}
  - {name: columns_equal, where: a = b, expect: {rows: [[20, 20]]}}
  - {name: sum, where: a + 10 = 18, expect: {rows: [[8, 2]]}}
  - {name: negative, where: "-a < -25", expect: {rows: [[30, 40]]}}
  - {name: beyond_int, where: a < 4294967296, expect: {count: 4}}
  - {name: or_sum, where: a = 1 OR a + b = 70, expect: {rows: [[1, 9], [30, 40]]}}
