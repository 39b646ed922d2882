# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A read may ask for the row id first and a partition column after it.
covers: [rt.read-id, data.partition-from-log]
# Catches a reader that fills in the two, neither of which is in the file, in an order of its own. Both are longs, so
# no check of types notices.
schema: {id: int, part: long}
partition_by: [part]
properties: {delta.enableRowTracking: true}
versions: latest
commits:
  - append: [[1, 7], [2, 7]]
reads:
  - {name: both, columns: [_metadata.row_id, part], expect: {rows: [[0, 7], [1, 7]]}}
  - {name: filtered, where: part = 7, columns: [_metadata.row_id], expect: {rows: [0, 1]}}
