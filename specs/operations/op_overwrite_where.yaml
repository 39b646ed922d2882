# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An overwrite with a condition replaces just the matching rows, and refuses new rows outside it.
covers: [replay.files]
tags: [writer]
# Catches a writer that drops a file's other rows or its nulls, or clears only the partitions that it writes to.
matrix:
  layout:
    - {name: by_data, partition_by: []}
    - {name: by_partition, partition_by: [n]}
schema: {id: int, n: int}
partition_by: "{{ layout.partition_by }}"
versions: latest
commits:
  - append: [[1, 1], [2, 2], [3, 3], [4, null]]
  - overwrite: {where: n >= 2, rows: [[5, 2]]}
    expect: {rows: [[1, 1], [4, null], [5, 2]]}
    refuses:
      - overwrite: {where: n >= 2, rows: [[6, 2], [7, 1]]}
