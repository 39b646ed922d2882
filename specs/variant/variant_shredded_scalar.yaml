# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes a shredded variant from `typed_value` where that is set, and else from `value`.
covers: [variant.shred.parquet, variant.shred.read, variant.shred.gate]
# Catches a reader that reads only one of the two, or takes a null `value` for a null variant.
matrix:
  t:
    - {name: long, type: long, fits: 9007199254740993}
    - {name: string, type: string, fits: text}
    - {name: boolean, type: boolean, fits: false}
    - {name: decimal, type: "decimal(5,2)", fits: {json: "-1.25"}}
schema: {id: int, v: variant}
properties:
  delta.enableVariantShredding: true
write: {shred: {v: "{{ t.type }}"}}
versions: latest
commits:
  - append: &rows [[1, "{{ t.fits }}"], [2, {a: 1}], [3, {json: "null"}], [4, null]]
    expect: {rows: *rows}
reads:
  - {name: missing, where: v IS NULL, columns: [id], expect: {rows: [4]}}
