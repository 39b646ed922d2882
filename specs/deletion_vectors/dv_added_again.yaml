# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file that is added again with the same vector and new statistics is read once, with the vector.
covers: [file.re-add, dv.unique-id, replay.unique-path]
# Catches a reader that returns a file once for each add, or forgets the vector of an add without `dataChange`.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2, 3]
  - delete: id = 3
  - analyze:
    expect:
      rows: [1, 2]
      log: [{action: add, count: 1, has: {dataChange: false, deletionVector.cardinality: 1}}]
