# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader fills the partition column in every batch and row group of a large file.
covers: [data.partition-from-log]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/4475
# Catches a reader that sizes the constant column by the first batch, and a writer whose merge fails past 8,192 rows.
schema: {id: int, p: string, n: int}
partition_by: [p]
write: {row_group_rows: 5000}
versions: latest
commits:
  - append:
      generate: {count: 8195, columns: {id: i, p: "if(i < 8193, 'big', 'small')", n: 0}}
  - merge:
      key: [id]
      generate: {count: 8193, columns: {id: i, p: "'big'", n: 1}}
    expect: {count: 8195, exactly: {count: 8193, where: p = 'big' AND n = 1}}
reads:
  - {name: only_partition, columns: [p], expect: {count: 8195, exactly: {count: 2, where: p = 'small'}}}
