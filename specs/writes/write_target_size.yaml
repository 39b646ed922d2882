# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An optimize whose rows exceed its target size writes each of them once.
covers: [add.no-data-change, remove.no-data-change, stats.num-records]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/3906
# A file of 1,000 rows takes about 11 kB, so two fit the target and all twelve do not. Catches a writer that
# loses or repeats a batch where it starts a new file, or gives every file the statistics of the first.
matrix:
  order: [{name: compact, by: []}, {name: zorder, by: [id, n]}]
schema: id INT, n INT
versions: latest
commits:
  - append: {generate: {count: 12000, rows_per_file: 1000, columns: {id: i, n: i * 7919 % 12007}}}
  - optimize: {zorder_by: "{{ order.by }}", target_size: 30000}
    expect: {count: 12000, all: n = id * 7919 % 12007}
