# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes each column of each file as it is shredded there, even after shredding is switched off.
covers: [variant.shred.read, variant.shred.parquet]
# Catches a reader that takes the layout from the first file, the first column or the table property.
matrix:
  property: [{name: enabled, value: true}, {name: disabled, value: false}]
schema: {id: int, v: variant, w: variant}
properties:
  delta.enableVariantShredding: true
versions: latest
commits:
  - append: [[1, {a: one, b: true}, {a: x}]]
  - append: [[2, {a: two, b: false}, {a: y}]]
    write: {shred: {v: struct<a string>}}
  - append: [[3, {a: three, b: true}, {a: z}]]
    write: {shred: {v: struct<b boolean>, w: struct<a string>}}
  - alter: {set_properties: {delta.enableVariantShredding: "{{ property.value }}"}}
  - append: [[4, {a: four}, null]]
    expect:
      rows:
        - [1, {a: one, b: true}, {a: x}]
        - [2, {a: two, b: false}, {a: y}]
        - [3, {a: three, b: true}, {a: z}]
        - [4, {a: four}, null]
