# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader finds a deletion vector wherever its descriptor says it is, and leaves out the rows at its positions.
covers: [dv.apply, dv.index, dv.descriptor, dv.relative, dv.absolute, dv.inline, dv.magic, dv.bitmap, dv.file.version, dv.file.frame, dv.feature, text.dv-name, quirk.dv-offset]
source: https://github.com/duckdb/duckdb-delta/issues/17
# Catches a reader that knows only one storage type, takes the UUID from the front of a prefixed
# descriptor, assumes a prefix of two characters, counts positions from 1, or keeps the marked rows.
matrix:
  kept:
    - {name: relative, type: u, write: {vector_storage: file}}
    - {name: prefix, type: u, write: {vector_prefix: ab}}
    - {name: long_prefix, type: u, write: {vector_prefix: Prefix0LongerThanTheUuid9}}
    - {name: inline, type: i, write: {vector_storage: inline}}
    - {name: absolute, type: p, write: {vector_storage: absolute}}
schema: {id: int, word: string}
properties: {delta.enableDeletionVectors: true}
write: "{{ kept.write }}"
versions: latest
commits:
  - append: [[50, a], [40, b], [30, c], [20, d], [10, e], [0, f]]
  - delete: word IN ('a', 'c', 'd')
    expect:
      rows: [[40, b], [10, e], [0, f]]
      log: [{action: add, has: {deletionVector.storageType: "{{ kept.type }}", deletionVector.cardinality: 3}}]
