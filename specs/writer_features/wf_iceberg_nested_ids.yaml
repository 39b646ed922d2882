# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Field ids on array elements and map keys and values do not disturb a read.
covers: [iceberg.v2.nested-ids, iceberg.v2.types, cm.read-id, cm.read-name]
tags: [writer]
# Catches a reader that rejects an object in column metadata, or looks every field id up among the columns.
matrix:
  mode: [name, id]
schema:
  list: array<array<int>>
  dict: map<string, array<struct<a int, b array<int>>>>
properties: {delta.enableIcebergCompatV2: true, delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: &rows [[[[1, 2], []], {k: [[3, [4]]]}], [[null], {l: null}]]
    expect: {rows: *rows}
