# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Removing or adding a whole file reports only the rows that its vector leaves.
covers: [cdc.fallback, dv.apply]
# Catches a reader whose feed ignores the vector of a lone remove or add, or keeps just the marked rows.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2, 3]
  - delete: id = 2
  - overwrite: []
    expect: {log: [{action: remove, has: [deletionVector]}, {action: cdc, count: 0}]}
  - restore: 1
    expect: {rows: [1, 3], log: [{action: add, has: [deletionVector]}, {action: cdc, count: 0}]}
reads:
  - {name: removed, changes: {from: 2, to: 2}, expect: {count: 2, all: id <> 2 AND _change_type = 'delete'}}
  - {name: added, changes: {from: 3}, expect: {count: 2, all: id <> 2 AND _change_type = 'insert'}}
