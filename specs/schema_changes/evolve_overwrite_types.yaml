# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader uses each version's own schema after an overwrite gives the same names other types.
covers: [meta.replace, replay.latest-wins]
tags: [writer]
# Catches a reader that merges the schemas, travels with the latest one, or fails on the statistics and partition
# values of removed files, which do not parse as the new types.
matrix:
  log: [json, parsed]
schema: {v: string, p: string, gone: int}
partition_by: [p]
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: [0]
commits:
  - append: [[text, word, 1]]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
  - overwrite:
      schema: {p: int, v: struct<n int>, new: date}
      rows: [[1, [10], 2024-01-01], [2, [20], null]]
    expect: {rows: [[1, [10], 2024-01-01], [2, [20], null]]}
reads:
  - {name: partition, where: p = 2, expect: {rows: [[2, [20], null]]}}
  - {name: data, where: v.n = 10, expect: {rows: [[1, [10], 2024-01-01]]}}
