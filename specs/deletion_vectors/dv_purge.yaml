# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector does not outlive its file, and a new one counts positions in the rewritten file.
covers: [dv.index, replay.files, add.no-data-change, remove.no-data-change]
# Catches a reader that opens the vectors of tombstones, which are vacuumed, or ignores a remove without `dataChange`.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [0, 1, 2, 3, 4, 5]
  - delete: id IN (0, 2)
  - optimize:
    expect:
      log: [{action: add, count: 1, has: {dataChange: false}, lacks: [deletionVector]}]
  - delete: id = 4
    then: [vacuum]
    expect: {rows: [1, 3, 5]}
