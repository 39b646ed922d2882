# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Columns and fields come back in the schema's new order, each with its own values.
covers: [cm.read-name, cm.read-id, cm.stable]
# Catches a reader that puts the new names on the file's order.
matrix:
  mode: [name, id]
schema: {a: int, b: int, s: "struct<x int, y int>"}
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [[1, 2, [3, 4]]]
  - alter: {reorder: [s, b]}
  - alter: {reorder: [s.y]}
  - append: [[[8, 7], 6, 5]]
    expect: {rows: [[[4, 3], 2, 1], [[8, 7], 6, 5]]}
