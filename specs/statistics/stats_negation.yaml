# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader negates a comparison before it asks the bounds, and never negates their answer.
covers: [stats.tight]
# Catches a reader that skips on NOT wherever the inner test might hold, skips on `<>` when one bound is the
# value, or forgets De Morgan's laws.
schema: {v: int}
versions: latest
commits:
  - append:
      files: [[1, 2, 3], [3, 3], [3, 5, null]]
    expect: {files: 3}
reads:
  - {name: unequal, where: v <> 3, expect: {rows: [1, 2, 5]}}
  - {name: not_equal, where: NOT (v = 1), expect: {rows: [2, 3, 3, 3, 3, 5]}}
  - {name: not_below, where: NOT (v < 3), expect: {rows: [3, 3, 3, 3, 5]}}
  - {name: not_above, where: NOT (v > 3), expect: {rows: [1, 2, 3, 3, 3, 3]}}
  - {name: not_up_to, where: NOT (v <= 3), expect: {rows: [5]}}
  - {name: not_from, where: NOT (v >= 2), expect: {rows: [1]}}
  - {name: not_and, where: NOT (v >= 2 AND v <= 3), expect: {rows: [1, 5]}}
  - {name: not_or, where: NOT (v = 1 OR v = 3), expect: {rows: [2, 5]}}
  - {name: twice, where: NOT (NOT (v = 2)), expect: {rows: [2]}}
