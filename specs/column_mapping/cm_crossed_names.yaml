# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Data and statistics go by physical name when each column's physical name is another's display name.
covers: [cm.log-names, cm.read-name, cm.read-id]
# Catches a reader that tries the display name first, maps twice, or skips files by the other column's statistics.
matrix:
  mode: [name, id]
schema:
  a: {type: int, metadata: {delta.columnMapping.physicalName: b}}
  b: {type: int, metadata: {delta.columnMapping.physicalName: c}}
  c: {type: int, metadata: {delta.columnMapping.physicalName: a}}
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append:
      files: [[[1, 100, null], [2, 200, null]], [[100, 1, 7], [200, 2, 8]]]
    expect:
      rows: [[1, 100, null], [2, 200, null], [100, 1, 7], [200, 2, 8]]
      log: [{action: add, has: {stats.maxValues.b: 2, stats.maxValues.c: 200, stats.nullCount.a: 2}}]
reads:
  - {name: small_a, where: a <= 1, expect: {rows: [[1, 100, null]]}}
  - {name: large_b, where: b >= 200, columns: [a], expect: {rows: [2]}}
  - {name: no_c, where: c IS NULL, columns: [b, a], expect: {rows: [[100, 1], [200, 2]]}}
