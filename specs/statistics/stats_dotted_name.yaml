# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader tells the statistics of a column named "a.b" from those of field b of struct a.
covers: [stats.fields]
# Catches a reader that flattens paths into dotted text.
matrix:
  log: [json, parsed]
schema:
  a.b: int
  a: struct<b int>
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append:
      files: [[[1, [100]]], [[100, [1]]]]
    expect: {files: 2}
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: column, where: "`a.b` = 1", expect: {rows: [[1, [100]]]}}
  - {name: field, where: a.b = 1, expect: {rows: [[100, [1]]]}}
