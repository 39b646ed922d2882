# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader parses "true" and "false" as partition values, and a null one is neither.
covers: [partition.boolean, quirk.partition-null]
# Catches a reader that takes any non-empty text as true, or anything but "true" as false.
matrix:
  log: [json, parsed]
schema: {id: int, p: boolean}
partition_by: [p]
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: [[1, true], [2, false], [3, null]]
    expect:
      rows: [[1, true], [2, false], [3, null]]
      log: [{action: add, count: 1, has: {partitionValues.p: "false"}}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: bare, where: p, expect: {rows: [[1, true]]}}
  - {name: negated, where: NOT p, expect: {rows: [[2, false]]}}
  - {name: is_false, where: p = false, expect: {rows: [[2, false]]}}
  - {name: missing, where: p IS NULL, expect: {rows: [[3, null]]}}
