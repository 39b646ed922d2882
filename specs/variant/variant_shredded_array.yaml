# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader rebuilds a shredded array element by element.
covers: [variant.shred.parquet, variant.shred.read]
# Catches a reader that drops elements of another type, or confuses an empty array with a value that is no array.
schema: {id: int, v: variant}
properties:
  delta.enableVariantShredding: true
write: {shred: {v: array<struct<k string>>}}
versions: latest
commits:
  - append: &rows
      - [1, [{k: a}, {k: b, more: true}]]
      - [2, [text, null, {k: false}, {}]]
      - [3, []]
      - [4, {k: a}]
      - [5, null]
    expect: {rows: *rows}
