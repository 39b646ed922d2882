# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Struct fields are mapped below containers that hold containers.
covers: [cm.annotate, cm.read-name, cm.read-id]
# Catches a reader that descends into a container only if it holds a struct directly.
matrix:
  mode: [name, id]
  order: [schema, reversed]
schema:
  grid: array<array<struct<a int, b int>>>
  deep: array<map<string, array<struct<a int, b int>>>>
properties: {delta.columnMapping.mode: "{{ mode }}"}
write: {column_order: "{{ order }}"}
versions: latest
commits:
  - append: &rows [[[[[1, 2]], []], [{k: [[3, 4]]}]], [[null], []]]
    expect: {rows: *rows}
