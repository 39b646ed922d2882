# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write that merges schemas widens a column for wider rows.
covers: [widen.metadata, widen.numeric, widen.gate, log.one-metadata]
tags: [writer]
# Catches a writer that wraps the wide value, widens with no record of the change, or
# writes one `metaData` for the new type and another for the new column.
schema: {n: int, m: long, s: struct<x short>}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [[1, 5000000000, [1]]]
  - append:
      columns: n long, m long, s struct<x int>, note string
      rows: [[4294967298, 2, [65538], new]]
      merge_schema: true
    expect:
      rows: [[1, 5000000000, [1], null], [4294967298, 2, [65538], new]]
      log: [{action: metaData, count: 1}]
    refuses:
      - append: {columns: n date, rows: [2024-05-06], merge_schema: true}
