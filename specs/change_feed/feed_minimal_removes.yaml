# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A remove without partition values still stands for rows that had them.
covers: [cdc.fallback, remove.required, remove.optional]
# Catches a reader that reports such rows with a null partition column. The values are only in the earlier add,
# so a reader may refuse.
schema: {id: int, part: string}
partition_by: [part]
properties: {delta.enableChangeDataFeed: true}
write: {removes: minimal}
versions: latest
commits:
  - append: [[1, x], [2, y]]
  - delete: part = 'x'
    expect: {log: [{action: remove, lacks: [partitionValues, size]}, {action: cdc, count: 0}]}
reads:
  - {name: the_delete, changes: {from: 1}, expect: {rows: [[1, x, delete, 1, 2024-01-01T00:00:01Z]]}}
