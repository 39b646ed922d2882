# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Rows that a restore takes out of a vector should appear in the feed as inserts.
covers: [cdc.fallback, text.cdf-fallback]
# Catches a reader that subtracts vectors in one direction only. `should`, as the protocol does not spell this out.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2, 3, 4]
  - delete: id = 2
  - restore: 0
  - delete: id = 3
  - restore: 1
    expect: {rows: [1, 3, 4]}
reads:
  - {name: vector_dropped, changes: {from: 2, to: 2}, expect: {rows: [[2, insert, 2, 2024-01-01T00:00:02Z]]}}
  - {name: both_ways, changes: {from: 4}, expect: {rows: [[3, insert, 4, 2024-01-01T00:00:04Z], [2, delete, 4, 2024-01-01T00:00:04Z]]}}
