# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A dynamic overwrite replaces just the partitions that its rows belong to.
covers: [replay.files, data.partition-from-log, partition.null-empty]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/4126
# Catches a writer that clears the table, takes each partition column by itself and so also clears (1, b),
# misses the null partition or a partition's second file, or clears everything when it has no rows.
matrix:
  kind:
    - {name: plain, properties: {}}
    - {name: mapped, properties: {delta.columnMapping.mode: name}}
schema: id INT, p INT, q STRING
partition_by: [p, q]
properties: "{{ kind.properties }}"
versions: latest
commits:
  - append: {files: [[[1, 1, a], [2, 1, b], [3, 2, b], [4, null, a]], [[5, 1, a]]]}
  - overwrite: {dynamic: true, rows: [[6, 1, a], [7, 2, b], [8, null, a], [9, 3, c]]}
    expect: &after {rows: [[2, 1, b], [6, 1, a], [7, 2, b], [8, null, a], [9, 3, c]]}
  - overwrite: {dynamic: true, rows: []}
    expect: *after
