# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns nulls of the new type for files written while a column was void.
covers: [void.change, void.omit]
# Catches a reader that demands type widening for this, or keeps the column void.
schema: {id: int, v: void, s: "struct<a int, w void>"}
versions: latest
commits:
  - append: [[1, null, [1, null]]]
  - alter: {change_type: {v: string, s.w: array<int>}}
  - append: [[2, x, [2, [7]]]]
    expect:
      rows: [[1, null, [1, null]], [2, x, [2, [7]]]]
      protocol: {reader: 1, writer: 2}
reads:
  - {name: missing, where: v IS NULL, expect: {count: 1, all: id = 1}}
