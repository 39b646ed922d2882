# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A compaction file and the commits that it covers give the same table.
covers: [compact.name, compact.content, compact.optional]
# Catches a reader that takes the file for a commit or a checkpoint, is one off at either end of its range,
# or drops its removes of files from before the range.
matrix:
  from: [0, 1, 2]
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
  - delete: id = 1
  - append: {files: [[4], [5]]}
  - delete: id IN (2, 4)
    then: [{compact_log: {from: "{{ from }}"}}]
  - delete: id = 5
  - append: [6]
    expect: {rows: [3, 6]}
reads:
  - {name: inside, version: 2, expect: {rows: [2, 3, 4, 5]}}
  - {name: at_end, version: 3, expect: {rows: [3, 5]}}
versions: latest
