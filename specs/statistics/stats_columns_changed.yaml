# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader uses each file's own statistics after the columns that have them change.
covers: [stats.fields, ckpt.stats-struct]
# Catches a reader that expects, in older files, the statistics that today's property names.
matrix:
  log: [json, parsed]
schema: {a: int, b: int}
properties:
  delta.dataSkippingStatsColumns: a
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: [[1, 10], [2, null]]
  - alter: {set_properties: {delta.dataSkippingStatsColumns: b}}
  - append: [[1, 30], [null, 10]]
    expect:
      log: [{action: add, has: [stats.minValues.b], lacks: [stats.minValues.a]}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: old, where: a = 1, expect: {rows: [[1, 10], [1, 30]]}}
  - {name: new, where: b = 10, expect: {rows: [[1, 10], [null, 10]]}}
  - {name: missing, where: b IS NULL, expect: {rows: [[2, null]]}}
