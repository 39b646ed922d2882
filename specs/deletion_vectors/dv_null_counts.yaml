# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file with a vector is skipped for nulls only if its null count is 0 or equals its physical rows.
covers: [stats.wide-nulls, stats.all-null, stats.num-records]
# Catches a reader that compares a wide `nullCount` with the live rows: the first file has two of each,
# and no live null. The second has only nulls left, the third one of each.
matrix:
  bounds: [wide, tight]
schema: {id: int, n: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_bounds: "{{ bounds }}"}
versions: latest
commits:
  - append:
      files:
        - [[1, null], [2, null], [3, 30], [4, 40]]
        - [[5, 50], [6, null], [7, null]]
        - [[8, null], [9, null], [10, 100]]
  - delete: id IN (1, 2, 5, 8)
    expect: {count: 6}
reads:
  - {name: values, where: n IS NOT NULL, expect: {rows: [[3, 30], [4, 40], [10, 100]]}}
  - {name: nulls, where: n IS NULL, expect: {rows: [[6, null], [7, null], [9, null]]}}
  - {name: range, where: n BETWEEN 40 AND 50, expect: {rows: [[4, 40]]}}
