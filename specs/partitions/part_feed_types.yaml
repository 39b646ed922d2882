# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader parses partition values in the change feed as it does in a plain read.
covers: [cdc.fields, cdc.fallback, partition.number, partition.timestamp-utc, partition.null-empty, path.uri]
# Catches a reader with a second, poorer parser for `cdc` and `remove` actions.
schema: {s: string, id: int, t: timestamp, d: "decimal(20,2)", n: int}
partition_by: [t, d, n, s]
properties:
  delta.enableChangeDataFeed: true
write: {null_partitions: empty}
versions: latest
commits:
  - append: [["a%20b c", 1, 1969-12-31 23:59:59.999999, -123456789012345678.05, null]]
  - update: {set: {id: 2}}
  - delete: n IS NULL
reads:
  - name: all
    changes: {from: 0}
    expect:
      count: 4
      all: s = 'a%20b c' AND unix_micros(t) = -1 AND d = -123456789012345678.05 AND n IS NULL
