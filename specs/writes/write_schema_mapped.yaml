# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Under column mapping, a write that merges schemas gives each new column and field a new id.
covers: [cm.annotate, cm.max-id, cm.stable, cm.parquet]
tags: [writer]
# The dropped column had the highest id. Catches a writer that numbers on from the ids that are left, which
# brings `secret` back, and one that gives a new field no id or maps the old columns anew.
matrix:
  mode: [name, id]
schema: {id: int, s: struct<a int>, note: string}
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [[1, [10], secret]]
  - sql: ALTER TABLE t DROP COLUMN note
  - append:
      columns: id int, note string, s struct<a int, b int>
      rows: [[2, fresh, [20, 21]]]
      merge_schema: true
    expect: {rows: [[1, [10, null], null], [2, [20, 21], fresh]]}
