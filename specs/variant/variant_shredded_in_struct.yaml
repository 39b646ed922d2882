# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A shredded variant inside a struct is put together like one that is a column.
covers: [variant.shred.read, variant.shred.parquet]
# Catches a reader that looks for typed_value only in top-level columns.
schema: {id: int, s: "struct<n int, v variant>"}
properties: {delta.enableVariantShredding: true}
write: {shred: {s.v: "struct<a long>"}}
versions: latest
commits:
  - append: [[1, {n: 1, v: {a: 7, b: x}}], [2, {n: 2, v: 1.5}], [3, null]]
    expect:
      rows: [[1, {n: 1, v: {b: x, a: 7}}], [2, {n: 2, v: 1.5}], [3, null]]
