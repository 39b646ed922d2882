# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader filters on a NOT NULL column beyond the 32 that have statistics.
covers: [stats.fields]
tags: [writer]
source: https://github.com/delta-io/delta-kernel-rs/pull/700
# Catches a reader that parses statistics with the columns' own nullability, or is off by one at the limit.
matrix:
  log: [json, parsed] # The bounds are text in a commit, or typed values in a checkpoint.
schema:
  wide: >-
    struct<c1 int not null, c2 int not null, c3 int not null, c4 int not null, c5 int not null,
    c6 int not null, c7 int not null, c8 int not null, c9 int not null, c10 int not null,
    c11 int not null, c12 int not null, c13 int not null, c14 int not null, c15 int not null,
    c16 int not null, c17 int not null, c18 int not null, c19 int not null, c20 int not null,
    c21 int not null, c22 int not null, c23 int not null, c24 int not null, c25 int not null,
    c26 int not null, c27 int not null, c28 int not null, c29 int not null, c30 int not null,
    c31 int not null> not null
  c32: int not null
  c33: int not null
  tail: struct<c34 int not null> not null
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append:
      files: # Two files of one row each.
        - - wide: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
                   17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]
            c32: 32
            c33: 33
            tail: [34]
        - - wide: [101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116,
                   117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131]
            c32: 132
            c33: 133
            tail: [134]
    expect:
      log: [{action: add, count: 2, has: [stats.minValues.c32], lacks: [stats.minValues.c33]}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: last_indexed, where: c32 = 32, expect: {count: 1, all: c33 = 33}}
  - {name: first_beyond, where: c33 = 133, expect: {count: 1, all: c32 = 132}}
  - {name: nested_beyond, where: tail.c34 < 100, expect: {count: 1, all: c32 = 32}}
