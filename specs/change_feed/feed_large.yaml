# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Change files and compared vectors are read to their end, through several batches and row groups.
covers: [cdc.exclusive, cdc.fallback, dv.index]
# Catches a reader whose feed stops at the first batch or row group, or restarts a vector's positions in each.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true}
write: {row_group_rows: 9000}
versions: latest
commits:
  - append:
      generate: {count: 12000, columns: {id: i}}
  - delete: id IN (3, 8200, 9000, 11999)
  - update: {set: {id: -id}, where: id BETWEEN 1000 AND 5999}
reads:
  - {name: vector, changes: {from: 1, to: 1}, columns: [id], expect: {rows: [3, 8200, 9000, 11999]}}
  - {name: change_file, changes: {from: 2}, expect: {count: 10000, exactly: {count: 5000, where: id < 0 AND _change_type = 'update_postimage'}}}
