# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A shredded variant is put together again under mapping and vectors.
covers: [variant.shred.read, variant.shred.parquet, cm.read-name, cm.read-id, dv.apply]
# Catches a reader that maps the typed fields as it does struct fields, or applies a vector to only some of the parts.
matrix:
  other: # The feature that is on beside shredding.
    - {name: name, mode: name, vectors: false}
    - {name: id, mode: id, vectors: false}
    - {name: vectors, mode: none, vectors: true}
schema: {id: int, v: variant}
properties:
  delta.enableVariantShredding: true
  delta.columnMapping.mode: "{{ other.mode }}"
  delta.enableDeletionVectors: "{{ other.vectors }}"
write: {shred: {v: struct<id string>}}
versions: latest
commits:
  - append: [[1, {id: a}], [2, {id: b, more: true}], [3, text]]
  - delete: id = 1
    expect: {rows: [[2, {id: b, more: true}], [3, text]]}
