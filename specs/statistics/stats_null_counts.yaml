# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader skips by null counts only a file that has no nulls, or nothing else.
covers: [stats.tight, stats.all-null, stats.fields]
# Catches a reader that skips on IS NOT NULL when there is any null, on IS NULL when there are bounds,
# or treats `<=>` as `=`.
matrix:
  log: [json, parsed]
schema: {id: int, v: int}
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append:
      files: [[[1, 7], [2, 7]], [[3, 7], [4, null]], [[5, null], [6, null]]]
    expect:
      log: [{action: add, count: 1, has: {stats.nullCount.v: 2}, lacks: [stats.minValues.v]}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: missing, where: v IS NULL, expect: {rows: [[4, null], [5, null], [6, null]]}}
  - {name: present, where: v IS NOT NULL, expect: {rows: [[1, 7], [2, 7], [3, 7]]}}
  - {name: not_missing, where: NOT (v IS NULL), expect: {count: 3, all: id <= 3}}
  - {name: equal, where: v = 7, expect: {count: 3, all: id <= 3}}
  - {name: safe_null, where: v <=> NULL, expect: {count: 3, all: id >= 4}}
  - {name: distinct, where: NOT (v <=> 7), expect: {count: 3, all: id >= 4}}
  - {name: or_other, where: v = 7 OR id = 6, expect: {count: 4, none: "id IN (4, 5)"}}
