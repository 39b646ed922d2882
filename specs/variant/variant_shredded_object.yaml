# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader merges an object's shredded fields with those left in `value`.
covers: [variant.shred.parquet, variant.shred.read]
# Catches a reader that drops either part, loses a field of another type, or makes an absent field null.
matrix:
  group: [{name: plain, annotated: false}, {name: annotated, annotated: true}]
schema: {id: int, v: variant}
properties:
  delta.enableVariantShredding: true
write:
  shred: {v: "struct<b long, d struct<e string>>"}
  variant_annotation: "{{ group.annotated }}"
versions: latest
commits:
  - append: &rows
      - [1, {b: 9007199254740993, d: {e: x}}]
      - [2, {a: true, b: 9007199254740995, c: [1], d: {e: y, f: 2}}]
      - [3, {b: other type, d: 7}]
      - [4, {b: null}]
      - [5, {a: 1}]
      - [6, {json: "{}"}]
      - [7, not an object]
      - [8, null]
    expect: {rows: *rows}
