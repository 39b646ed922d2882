# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge that joins with `<=>` matches a null key to a null key.
covers: [replay.files, partition.null-empty]
tags: [writer]
# The null key has a file of its own. Catches a writer that joins with `=`, or that skips files by the bounds
# or the partition values of the source's keys, which leave null out.
matrix:
  key: [{name: in_data, by: []}, {name: in_partition, by: [k]}]
schema: k INT, n INT
partition_by: "{{ key.by }}"
versions: latest
commits:
  - append: {files: [[[null, 0]], [[0, 0], [1, 0]]]}
  - merge: {on: target.k <=> source.k, rows: [[null, 7], [1, 8], [2, 9]]}
    expect: {rows: [[null, 7], [0, 0], [1, 8], [2, 9]]}
