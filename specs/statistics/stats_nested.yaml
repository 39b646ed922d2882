# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader looks up a nested field's statistics by its whole path.
covers: [stats.fields, cm.log-names]
# Catches a reader that goes by the last name alone, stops at the first level, or maps only the first name.
matrix:
  mode: [none, name]
  log: [json, parsed]
schema:
  v: int
  a: struct<v int, b struct<v int>>
  c: struct<v int>
properties:
  delta.columnMapping.mode: "{{ mode }}"
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append:
      files:
        - [[1, [10, [100]], [1000]], [2, [20, [200]], [2000]]]
        - [[3, [30, null], [3000]], [4, null, [4000]]]
    expect: {files: 2}
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: top, where: v = 2, expect: {count: 1, all: v = 2}}
  - {name: child, where: a.v = 30, expect: {count: 1, all: v = 3}}
  - {name: grandchild, where: a.b.v >= 200, expect: {count: 1, all: v = 2}}
  - {name: cousin, where: c.v <= 1000, expect: {count: 1, all: v = 1}}
  - {name: missing, where: a.b.v IS NULL, expect: {count: 2, all: v > 2}}
