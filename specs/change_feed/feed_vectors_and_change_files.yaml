# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An update that writes a vector and change files is read from the change files alone.
covers: [cdc.exclusive, dv.apply]
# Catches a reader that also reports the vector's rows, or applies the vector to the change file.
schema: {id: int, n: int}
properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [[1, 10], [2, 20]]
  - update: {set: {n: 11}, where: id = 1}
    expect: {rows: [[1, 11], [2, 20]], log: [{action: cdc}, {action: add, has: [deletionVector]}]}
reads:
  - name: all
    changes: {from: 0}
    expect:
      rows:
        - [1, 10, insert, 0, 2024-01-01T00:00:00Z]
        - [2, 20, insert, 0, 2024-01-01T00:00:00Z]
        - [1, 10, update_preimage, 1, 2024-01-01T00:00:01Z]
        - [1, 11, update_postimage, 1, 2024-01-01T00:00:01Z]
