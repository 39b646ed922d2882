# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: No operation sees or revives a row that a vector has deleted.
covers: [dv.apply, file.dv-swap, dv.num-records]
tags: [writer]
# Catches a writer that replaces a vector without keeping its positions, or rewrites a file without applying it.
schema: {id: int, n: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [6, 0]]
  - delete: id IN (1, 3)
  - update: {set: {n: 1}, where: id <= 2}
  - merge: {key: [id], when_not_matched: ignore, rows: [[3, 2], [4, 2]]}
  - overwrite: {where: id = 5, rows: [[5, 3]]}
  - optimize:
    expect: {rows: [[2, 1], [4, 2], [5, 3], [6, 0]], files: 1}
