# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns null for an added column in the files that precede it, and the old schema for old versions.
covers: [data.missing-column, meta.replace]
tags: [writer]
# Catches a reader that takes the schema from the first file or the first `metaData`, or skips a file on IS NULL
# because it has no null count for the column.
# That a missing column is null is a SHOULD under "Consistency", and a plain rule under "Void Type".
matrix:
  log: [json, parsed]
schema: {id: int}
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: [0]
commits:
  - append: [1, 2]
  - alter: {add_columns: {v: int}}
  - append: [[3, 0], [4, 40]]
    expect: {rows: [[1, null], [2, null], [3, 0], [4, 40]]}
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: missing, where: v IS NULL, expect: {rows: [[1, null], [2, null]]}}
  - {name: zero, where: v = 0, expect: {rows: [[3, 0]]}}
  - {name: distinct, where: NOT (v <=> 40), expect: {count: 3, none: id = 4}}
  - {name: either, where: v = 40 OR id = 1, expect: {rows: [[1, null], [4, 40]]}}
  - {name: only_added, columns: [v], expect: {rows: [null, null, 0, 40]}}
