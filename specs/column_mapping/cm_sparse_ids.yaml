# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Column ids are any 32-bit numbers, in no order.
covers: [cm.read-id, cm.annotate, cm.max-id]
# Catches a reader that uses an id as a position, sorts columns by id, or keeps ids in 16 bits.
schema:
  a: {type: int, metadata: {delta.columnMapping.id: 65538}}
  b: {type: int, metadata: {delta.columnMapping.id: 2}}
  c: {type: int, metadata: {delta.columnMapping.id: 2000000000}}
  d: {type: int, metadata: {delta.columnMapping.id: 1}}
properties: {delta.columnMapping.mode: id}
write: {column_order: reversed}
versions: latest
commits:
  - append: [[1, 2, 3, 4]]
    expect: {rows: [[1, 2, 3, 4]]}
