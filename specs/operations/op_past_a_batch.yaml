# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Deletes, updates and merges reach rows in every batch of a large file, and keep all the others.
covers: [replay.files, dv.index]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/4475
# Catches a writer that drops the batches without a match, or counts a vector's positions within a batch.
matrix:
  vectors: [false, true]
schema: {id: int, n: int}
properties: {delta.enableDeletionVectors: "{{ vectors }}"}
versions: latest
commits:
  - append:
      generate: {count: 25000, columns: {id: i, n: 0}}
  - delete: id IN (0, 8192)
  - update: {set: {n: 1}, where: "id IN (8191, 8193)"}
  - merge: {key: [id], rows: [[8192, 2], [24999, 2]]}
    expect: {count: 24999}
reads:
  - {name: changed, where: n > 0, expect: {rows: [[8191, 1], [8193, 1], [8192, 2], [24999, 2]]}}
