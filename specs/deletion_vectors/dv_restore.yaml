# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A restore brings back an older vector, or none, and with it the rows that were deleted since.
covers: [file.key, file.dv-swap, replay.files, dv.unique-id]
# Catches a reader that unites a path's vectors, keeps the largest, or lets an old tombstone hide a key that is added again.
matrix:
  back:
    - {name: to_none, version: 0, rows: [1, 2, 3, 4]}
    - {name: to_older, version: 1, rows: [1, 3, 4]}
  base: [{name: commits, then: []}, {name: checkpoint, then: [checkpoint]}]
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2, 3, 4]
  - delete: id = 2
  - delete: id = 3
    then: "{{ base.then }}"
  - restore: "{{ back.version }}"
    expect: {rows: "{{ back.rows }}", files: 1}
