# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge whose update sets a partition column moves the row, and sees the values from before.
covers: [data.partition-from-log, partition.null-empty, cdc.fields]
tags: [writer]
# Catches a writer that writes a row back to its old partition, sets `was` from the new value, or files both
# images of an update under one partition.
matrix:
  kind:
    - {name: plain, properties: {}}
    - {name: feed, properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: true}}
schema: id INT, part STRING, was STRING
partition_by: [part]
properties: "{{ kind.properties }}"
versions: latest
commits:
  - append: [[1, a, "-"], [2, a, "-"], [3, null, "-"], [4, b, "-"]]
  - merge:
      columns: id int, goes string
      rows: [[1, b], [3, a], [4, null]]
      key: [id]
      when_matched: [{set: {part: source.goes, was: target.part}}]
      when_not_matched: ignore
    expect: {rows: [[1, b, a], [2, a, "-"], [3, a, null], [4, null, b]]}
