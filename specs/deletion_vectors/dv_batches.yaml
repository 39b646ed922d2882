# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Positions carry on from one batch of rows to the next within a row group.
covers: [dv.index, dv.apply]
# Catches a reader that applies the start of the vector to every batch, advances by the rows that it kept,
# stops at a batch with no rows left, or drops the batches after the last marked row.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append:
      generate: {count: 36000, columns: {id: i}}
  - delete: id IN (5, 1023, 1024, 2047, 2048, 4096, 16390) OR id BETWEEN 8191 AND 16384
    expect: {count: 27799, contains: [35999]}
reads:
  - {name: after_the_gap, where: id BETWEEN 16383 AND 16391, expect: {rows: [16385, 16386, 16387, 16388, 16389, 16391]}}
