# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file's statistics cover all its row groups and batches, those with only nulls too.
covers: [stats.tight, stats.num-records]
tags: [writer]
# Catches a writer that keeps the bounds or null count of the first or the last batch only.
schema: {id: int, v: int}
write: {row_group_rows: 8192}
versions: latest
commits:
  - append:
      generate:
        count: 20000
        columns: {id: i, v: "CASE WHEN i < 8192 THEN NULL WHEN i = 9000 THEN -5 WHEN i = 9001 THEN 500 ELSE 1 END"}
    expect:
      log: [{action: add, count: 1, has: {stats.numRecords: 20000, stats.minValues.v: -5, stats.maxValues.v: 500, stats.nullCount.v: 8192}}]
reads:
  - {name: least, where: v < 0, expect: {rows: [[9000, -5]]}}
  - {name: greatest, where: v > 1, expect: {rows: [[9001, 500]]}}
