# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Partition values go by physical name when two partition columns and a data column have traded names.
covers: [cm.log-names, cm.stable]
# Catches a reader that goes by display name or folder name, or takes a data column for a partition column.
matrix:
  base: [{name: commits, then: []}, {name: checkpoint, then: [checkpoint, clean_log]}]
schema: {p: int, q: int, n: int}
partition_by: [p, q]
properties: {delta.checkpoint.writeStatsAsStruct: true}
versions: latest
commits:
  - append: [[1, 2, 3], [2, 3, 1]]
  - alter: {set_properties: {delta.columnMapping.mode: name}}
  - alter: {rename_columns: {p: q, q: n, n: p}}
    then: "{{ base.then }}"
    expect:
      rows: [{q: 1, n: 2, p: 3}, {q: 2, n: 3, p: 1}]
      log: [{action: metaData, has: {partitionColumns: [q, n]}}]
reads:
  - {name: partition, where: q = 2, expect: {rows: [{q: 2, n: 3, p: 1}]}}
  - {name: data, where: p = 3, expect: {rows: [{q: 1, n: 2, p: 3}]}}
