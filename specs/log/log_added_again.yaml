# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file that is added three times is read once, and one `remove` removes it.
covers: [file.re-add, replay.unique-path, add.no-data-change]
# Catches a reader that keeps adds in a list, or counts references.
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
  - analyze:
  - analyze:
    expect: {log: [{action: add, count: 2, has: {dataChange: false}}]}
  - delete: id = 1
    expect: {rows: [2]}
versions: [2]
