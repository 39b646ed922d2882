# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader finds a variant's two fields by name, with or without Parquet's annotation.
covers: [variant.parquet, variant.expose]
# Catches a reader that takes `value` and `metadata` by position, or needs or rejects the annotation.
matrix:
  order: [schema, reversed]
  group: [{name: plain, annotated: false}, {name: annotated, annotated: true}]
schema: {id: int, v: variant, n: int}
write: {column_order: "{{ order }}", variant_annotation: "{{ group.annotated }}"}
versions: latest
commits:
  - append: &rows [[1, {a: 1}, 10], [2, null, 20], [3, [x], 30]]
    expect: {rows: *rows}
