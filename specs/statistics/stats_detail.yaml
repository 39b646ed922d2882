# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader keeps a file whose statistics have no bounds, only a count, or are absent.
covers: [stats.fields, add.optional]
source: https://github.com/delta-io/delta-rs/issues/582
# Catches a reader that takes an absent bound, null count or row count as zero, or drops a file on a null verdict.
matrix:
  stats: [nulls, counts, none]
  log: [json, parsed]
schema: {id: int, v: int}
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: [[1, 10], [2, 20]]
  - append: [[3, -5], [4, 30], [5, null]]
    write: {stats: "{{ stats }}"}
    expect:
      log: [{action: add, count: 1, lacks: [stats.minValues, stats.maxValues]}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: above, where: v > 15, expect: {rows: [[2, 20], [4, 30]]}}
  - {name: below, where: v < 0, expect: {rows: [[3, -5]]}}
  - {name: missing, where: v IS NULL, expect: {rows: [[5, null]]}}
  - {name: present, where: v IS NOT NULL, expect: {count: 4}}
