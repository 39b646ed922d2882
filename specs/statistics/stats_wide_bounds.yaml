# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes wide bounds only as limits, and a partial null count as nothing.
covers: [stats.wide, stats.wide-nulls, stats.num-records]
# Catches a reader that compares the stale null count with the rows that are left (2 = 4 - 2, "all null"),
# answers from bounds that deleted rows set, or counts deleted rows.
matrix:
  bounds: [wide, tight]
  log: [json, parsed]
schema: {id: int, v: int}
properties:
  delta.enableDeletionVectors: true
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
write: {vector_bounds: "{{ bounds }}"}
versions: latest
commits:
  - append:
      files: [[[1, null], [2, null], [3, 30], [4, 40]], [[5, 50], [6, 60], [7, null]]]
  - delete: id IN (1, 2, 5, 6)
    expect:
      rows: [[3, 30], [4, 40], [7, null]]
      log: [{action: add, count: 2, has: {stats.tightBounds: "{{ bounds == 'tight' }}"}}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: present, where: v IS NOT NULL, expect: {rows: [[3, 30], [4, 40]]}}
  - {name: missing, where: v IS NULL, expect: {rows: [[7, null]]}}
  - {name: from, where: v >= 40, expect: {rows: [[4, 40]]}}
