# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a void column, which no data file holds, as nulls.
covers: [void.omit, quirk.stats-void, data.missing-column]
# Catches a reader that refuses the type, drops the column, or shifts the columns after it.
matrix:
  log: [json, parsed]
schema: {first: void, id: int, middle: void, n: int}
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: [[null, 1, null, 10], [null, 2, null, 20]]
    expect:
      rows: [{id: 1, n: 10}, {id: 2, n: 20}]
      log: [{action: add, has: {stats.nullCount.middle: 2}}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: only_void, columns: [middle], expect: {count: 2}}
  - {name: missing, where: middle IS NULL AND n = 20, expect: {rows: [{id: 2, n: 20}]}}
