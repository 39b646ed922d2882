# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector's positions count from 0 in each file, up to its last row.
covers: [dv.index, dv.apply]
# Catches a reader that numbers rows across files, gives one file's vector to the next, drops the rows
# after the last marked one, or takes a vector that holds only position 0 for an empty one.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append:
      files: [[10, 11, 12, 13], [20, 21, 22, 23], [30, 31, 32, 33], [40, 41, 42, 43], [50, 51, 52, 53]]
  - delete: id IN (10, 33, 41, 42, 50, 51, 52)
    expect:
      rows: [11, 12, 13, 20, 21, 22, 23, 30, 31, 32, 40, 43, 53]
      log: [{action: add, count: 4, has: [deletionVector]}]
