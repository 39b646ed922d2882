# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns null for a column and a field inserted before the others.
covers: [data.missing-column, cm.read-none]
# Catches a reader that pads missing columns at the end, or misplaces the partition column after them.
# That a missing column is null is a SHOULD under "Consistency", and a plain rule under "Void Type".
schema: {a: int, p: int, s: struct<x int>}
partition_by: [p]
versions: latest
commits:
  - append: [[1, 2, [3]]]
  - alter: {add_columns: {new: int, s.new: int}, reorder: [new]}
  - alter: {reorder: [s.new]}
  - append: [[4, 5, 6, [7, 8]]]
    expect:
      rows: [[null, 1, 2, [null, 3]], [4, 5, 6, [7, 8]]]
reads:
  - {name: old, where: a = 1 AND p = 2, columns: [new, p, a], expect: {rows: [[null, 2, 1]]}}
