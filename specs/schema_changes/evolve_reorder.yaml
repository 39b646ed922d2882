# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader matches columns and fields by name after they are moved, and returns them in the new order.
covers: [cm.read-none, meta.replace]
# Catches a reader that matches by position in the data or in the statistics. All leaves have one type.
matrix:
  log: [json, parsed]
schema: {a: int, b: int, s: "struct<x int, y int>"}
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: [[1, 20, [300, 4000]]]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
  - alter: {reorder: [s, b]}
  - alter: {reorder: [s.y]}
  - append: [[[8000, 700], 60, 5]]
    expect:
      rows: [[[4000, 300], 20, 1], [[8000, 700], 60, 5]]
reads:
  - {name: column, where: a = 1, expect: {rows: [[[4000, 300], 20, 1]]}}
  - {name: field, where: s.y = 4000, expect: {count: 1, all: a = 1}}
