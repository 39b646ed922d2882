# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Filters stay right when a file's statistics describe rows that its vector has deleted, or only the rest.
covers: [stats.wide, stats.tight, stats.num-records, dv.num-records]
# Catches a reader that answers from wide bounds as if rows attained them, or that takes `numRecords` for the live rows.
matrix:
  bounds:
    - {name: wide, min: 1}
    - {name: tight, min: 5}
schema: {n: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_bounds: "{{ bounds.name }}"}
versions: latest
commits:
  - append: [1, 5, 7, 9]
  - delete: n IN (1, 9)
    expect:
      rows: [5, 7]
      log: [{action: add, has: {stats.numRecords: 4, stats.minValues.n: "{{ bounds.min }}"}}]
reads:
  - {name: old_ends, where: n <= 1 OR n >= 9, expect: {count: 0}}
  - {name: new_minimum, where: n <= 5, expect: {rows: [5]}}
  - {name: new_maximum, where: n >= 7, expect: {rows: [7]}}
