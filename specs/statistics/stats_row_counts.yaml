# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader counts the rows of the live files, whether or not each has `numRecords`.
covers: [stats.num-records, stats.fields]
tags: [writer]
source: https://github.com/ClickHouse/ClickHouse/issues/120522
# Catches a count(*) that takes an absent count as zero, adds removed files or counts a re-added file twice,
# and a writer whose `numRecords` is misplaced.
schema: {v: int}
versions: [0, 2]
commits:
  - append:
      generate: {count: 10, columns: {v: i}}
    expect:
      log: [{action: add, count: 1, has: {stats.numRecords: 10}}]
  - append: [null, null, null]
  - append: [20, 21]
    write: {stats: none}
    expect: {count: 15}
  - delete: v < 4
  - analyze:
    expect: {count: 11, files: 3}
