# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each operation removes the very path that was added, also where partition values need escaping.
covers: [path.uri, file.key]
tags: [writer]
# Catches a writer that escapes a remove's path once more or less than the add's, so that the old rows stay.
schema: {id: int, n: int, part: string}
partition_by: [part]
versions: latest
commits:
  - append: [[1, 0, a b], [2, 0, a b], [3, 0, "50%25"], [4, 0, "x=y/é:+"]]
  - delete: id = 1
  - update: {set: {n: 1}, where: id = 3}
  - merge: {key: [id, part], rows: [[4, 2, "x=y/é:+"], [2, 2, a b]]}
  - overwrite: {where: part = 'a b', rows: [[5, 3, a b]]}
    expect: {rows: [[5, 3, a b], [3, 1, "50%25"], [4, 2, "x=y/é:+"]]}
