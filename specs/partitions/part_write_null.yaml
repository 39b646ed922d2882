# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A null partition value is null in the log, and Hive's placeholder is only the folder's name.
covers: [quirk.partition-null, data.partition-complete]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/619
# Catches a writer that logs the placeholder or "null" or leaves the key out, or cannot delete from that partition.
schema: {id: int, s: string, n: long, d: date}
partition_by: [s, n, d]
versions: latest
commits:
  - append: [[1, null, 1, 2024-01-01], [2, a, null, 2024-01-01], [3, a, 1, null], [4, null, null, null]]
    expect:
      log: [{action: add, count: 1, has: {partitionValues: {s: null, n: null, d: null}}}]
  - delete: d IS NULL AND s = 'a'
    expect:
      rows: [[1, null, 1, 2024-01-01], [2, a, null, 2024-01-01], [4, null, null, null]]
