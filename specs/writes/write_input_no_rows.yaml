# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write of no rows changes no row, except that an overwrite still empties the table.
covers: [replay.files, stats.num-records]
tags: [writer]
# Catches a writer that fails on an empty input, adds a file with no partition values or with made-up
# statistics, or returns early from an overwrite.
matrix:
  layout: [{name: flat, by: []}, {name: partitioned, by: [part]}]
schema: id INT, part STRING
partition_by: "{{ layout.by }}"
versions: latest
commits:
  - append: [[1, a]]
  - append: []
  - merge: {key: [id], rows: []}
    expect: {rows: [[1, a]]}
  - overwrite: []
    expect: {count: 0}
