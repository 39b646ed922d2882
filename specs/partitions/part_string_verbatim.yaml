# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a string partition value exactly as the log holds it.
covers: [partition.string]
# Catches a reader that percent-decodes, trims, unquotes, folds case, normalises Unicode or guesses a type.
# The paths are plain, so that only the values are on trial.
matrix:
  log: [json, parsed]
schema: {id: int, p: string}
partition_by: [p]
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
write: {paths: flat}
versions: latest
commits:
  - append: &rows
      - [1, "a%20b"]
      - [2, "a b"]
      - [3, "a+b"]
      - [4, " a b "]
      - [5, "A B"]
      - [6, "007"]
      - [7, "1.10"]
      - [8, "\u00e9"]
      - [9, "e\u0301"]
      - [10, "\"q\" \\n \\u0041"]
      - [11, "line\nbreak\ttab"]
      - [12, "100%"]
    expect: {rows: *rows, files: 12}
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: space, where: p = 'a b', expect: {rows: [[2, a b]]}}
  - {name: percent, where: p = 'a%20b', expect: {rows: [[1, a%20b]]}}
  - {name: digits, where: p = '7', expect: {count: 0}}
