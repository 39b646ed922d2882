# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader filters on a NOT NULL column beyond the 32 that have statistics.
covers: [stats.fields]
tags: [writer]
source: https://github.com/delta-io/delta-kernel-rs/pull/700
# Catches a reader that parses statistics with the columns' own nullability, or is off by one at the limit.
matrix:
  log: [json, parsed]
schema:
  wide: "struct<{% for n in range(1, 32) %}c{{ n }} int not null{{ '' if loop.last else ', ' }}{% endfor %}> not null"
  c32: int not null
  c33: int not null
  tail: struct<c34 int not null> not null
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append:
      files: [[["{{ range(1, 32) | list }}", 32, 33, [34]]], [["{{ range(101, 132) | list }}", 132, 133, [134]]]]
    expect:
      log: [{action: add, count: 2, has: [stats.minValues.c32], lacks: [stats.minValues.c33]}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: last_indexed, where: c32 = 32, expect: {count: 1, all: c33 = 33}}
  - {name: first_beyond, where: c33 = 133, expect: {count: 1, all: c32 = 132}}
  - {name: nested_beyond, where: tail.c34 < 100, expect: {count: 1, all: c32 = 32}}
