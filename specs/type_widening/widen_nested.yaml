# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Struct fields, array elements and map keys and values are widened at any depth.
covers: [widen.read, widen.metadata]
# Catches a reader that converts only top-level columns, swaps key and value, or rejects a `fieldPath` of several steps.
matrix:
  part:
    - {name: field, type: "struct<a int, b int>", change: {c.b: "decimal(12,2)"}, old: [1, -2], new: [3, 0.25]}
    - {name: element, type: array<int>, change: {c.element: long}, old: [-1, null], new: [4294967296]}
    - {name: key, type: "map<int, int>", change: {c.key: double}, old: [[-1, 2]], new: [[0.5, 3]]}
    - {name: value, type: "map<int, int>", change: {c.value: long}, old: [[1, -2], [2, null]], new: [[3, 4294967296]]}
    - {name: element_value, type: "array<map<string, decimal(6,2)>>", change: {c.element.value: "decimal(10,4)"}, old: [{k: 1.25}], new: [{k: 0.0001}]}
    - {name: field_in_array, type: "array<struct<a short, b array<short>>>", change: {c.element.a: int, c.element.b.element: long}, old: [[-1, [-2]], null], new: [[70000, [4294967296]]]}
schema: {id: int, c: "{{ part.type }}"}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [[1, "{{ part.old }}"], [2, null]]
  - alter: {change_type: "{{ part.change }}"}
  - append: [[3, "{{ part.new }}"]]
    expect: {rows: [[1, "{{ part.old }}"], [2, null], [3, "{{ part.new }}"]]}
