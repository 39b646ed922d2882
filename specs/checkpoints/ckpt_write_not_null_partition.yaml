# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint with typed values can be written for columns that are `not null`.
covers: [ckpt.partition-parsed, ckpt.stats-struct]
tags: [writer]
source: https://github.com/delta-io/delta-kernel-rs/issues/2531
# Catches a writer that makes the typed columns as strict as the table's, though rows of other actions leave them null.
schema: {id: long not null, s: struct<n int not null>, part: int not null}
partition_by: [part]
properties:
  delta.checkpoint.writeStatsAsStruct: true
commits:
  - append: [[1, [1], 1], [2, null, 2]]
  - delete: id = 1
    then: [checkpoint, clean_log]
  - append: [[3, [3], 2]]
    expect: {rows: [[2, null, 2], [3, [3], 2]]}
versions: latest
