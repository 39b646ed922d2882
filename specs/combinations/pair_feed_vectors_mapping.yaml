# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed compares vectors file by file in a mapped, partitioned table.
covers: [cdc.fallback, text.cdf-fallback, cm.log-names, dv.offset]
# Catches a reader that pairs an add with another file's remove, or loses the partition values of such a pair.
matrix:
  mode: [name, id]
schema: {id: int, part: string}
partition_by: [part]
properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true, delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [[1, x], [2, x], [3, x], [4, y], [5, y], [6, z], [7, z]]
  - delete: id IN (1, 6)
  - delete: id IN (3, 4, 7)
    expect: {rows: [[2, x], [5, y]]}
reads:
  - {name: second, changes: {from: 2}, columns: [id, part, _change_type], expect: {rows: [[3, x, delete], [4, y, delete], [7, z, delete]]}}
