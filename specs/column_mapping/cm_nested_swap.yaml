# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Statistics of struct fields go by physical name at each level, in commits and in a checkpoint's typed statistics.
covers: [cm.log-names, ckpt.physical-names, cm.stable]
# Catches a reader that maps only the first or only the last step of a path. The old display names are the physical ones.
matrix:
  base: [{name: commits, then: []}, {name: checkpoint, then: [checkpoint, clean_log]}]
schema:
  s: struct<x int, y int>
  t: struct<x int, y int>
properties: {delta.checkpoint.writeStatsAsStruct: true, delta.checkpoint.writeStatsAsJson: false}
versions: latest
commits:
  - append:
      files: [[[[1, 2], [3, 4]]], [[[4, 3], [2, 1]]]]
  - alter: {set_properties: {delta.columnMapping.mode: name}}
  - alter: {rename_columns: {s.x: y, s.y: x}}
  - alter: {rename_columns: {s: t, t: s}}
    then: "{{ base.then }}"
    expect: {count: 2}
reads:
  - {name: both_steps, where: t.y = 1, expect: {rows: [{t: {y: 1, x: 2}, s: {x: 3, y: 4}}]}}
  - {name: first_step, where: s.x = 2, expect: {rows: [{t: {y: 4, x: 3}, s: {x: 2, y: 1}}]}}
