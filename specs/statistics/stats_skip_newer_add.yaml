# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader that skips a file by its newest statistics does not fall back on an older `add` of it.
covers: [replay.files, stats.tight, dv.apply]
# Catches a reader that skips actions by path before it replays them: the tightened add goes, and the first one,
# without the vector, returns the deleted row.
matrix:
  log: [json, parsed]
schema: {v: int}
properties:
  delta.enableDeletionVectors: true
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
write: {vector_bounds: tight}
versions: latest
commits:
  - append: [1, 2, 9]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
  - delete: v = 9
    expect:
      log: [{action: add, has: {stats.maxValues.v: 2, stats.numRecords: 3}}]
reads:
  - {name: deleted, where: v > 5, expect: {count: 0}}
  - {name: at_max, where: v >= 2, expect: {rows: [2]}}
