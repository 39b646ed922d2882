# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader keeps every file when the filter is on a column that table properties leave without statistics.
covers: [stats.fields]
tags: [writer]
# Catches a reader that takes such a column as all null, or lets its unknown verdict decide an OR or a NOT.
matrix:
  limit:
    - {name: zero, properties: {delta.dataSkippingNumIndexedCols: 0}}
    - {name: mid_struct, properties: {delta.dataSkippingNumIndexedCols: 2}}
    - {name: listed, properties: {delta.dataSkippingStatsColumns: "id,s.a"}}
schema:
  id: int
  s: struct<a int, b int>
  v: int
properties: "{{ limit.properties }}"
versions: latest
commits:
  - append:
      files: [[[1, [1, 10], 100], [2, [2, 20], null]], [[3, [3, 30], 300]]]
    expect:
      log: [{action: add, count: 2, lacks: [stats.minValues.v, stats.minValues.s.b, stats.nullCount.v]}]
reads:
  - {name: field, where: s.b = 20, expect: {count: 1, all: id = 2}}
  - {name: missing, where: v IS NULL, expect: {count: 1, all: id = 2}}
  - {name: either, where: id = 1 OR v = 300, expect: {count: 2, none: id = 2}}
  - {name: not_both, where: NOT (id = 3 AND v = 100), expect: {count: 3}}
