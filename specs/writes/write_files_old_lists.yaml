# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer that copies rows from files with an old layout of lists and maps keeps their values.
covers: [replay.files, parquet.nested]
tags: [writer]
# Catches a writer that takes a two-level list's element for a struct, confuses a null list with an empty one,
# or cannot put files of two layouts into one.
matrix:
  layout: [legacy, hive]
schema: {id: int, two: array<int not null>, three: array<struct<a int>>, m: "map<string, int>"}
write: {lists: "{{ layout }}"}
versions: latest
commits:
  - append:
      - [1, [1], [[1]], {a: 1}]
      - &full [2, [2, 3], [[4], null, [null]], {a: null, b: 5}]
      - [3, [], [], {}]
  - {append: [[4, null, null, null]], write: {lists: standard}}
  - delete: id = 1
  - optimize:
    expect: {rows: [*full, [3, [], [], {}], [4, null, null, null]]}
