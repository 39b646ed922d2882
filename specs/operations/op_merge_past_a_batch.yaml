# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A one-to-one merge succeeds on a file with more rows than a batch.
covers: [replay.files]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/4475
# Catches a writer that numbers table rows within each batch, and so finds two matches for one row.
matrix:
  rows: [8192, 8193, 20000]
schema: {id: int, n: int, part: string}
partition_by: [part]
versions: latest
commits:
  - append:
      generate: {count: "{{ rows }}", columns: {id: i, n: 0, part: "'x'"}}
  - merge:
      key: [id, part]
      generate: {count: "{{ rows }}", columns: {id: i, n: 1, part: "'x'"}}
    expect: {count: "{{ rows }}", all: n = 1}
