# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An update of a partition column moves the row, to and from the null partition too.
covers: [data.partition-complete, data.partition-from-log, partition.null-empty]
tags: [writer]
# Catches a writer that gives a rewritten file the partition values of the old one.
schema: {id: int, part: string}
partition_by: [part]
versions: latest
commits:
  - append: [[1, a], [2, a], [3, null], [4, b]]
  - update: {set: {part: "'b'"}, where: "id IN (1, 3)"}
  - update: {set: {part: null}, where: id = 4}
    expect: {rows: [[1, b], [2, a], [3, b], [4, null]]}
reads:
  - {name: moved, where: part = 'b', expect: {rows: [[1, b], [3, b]]}}
