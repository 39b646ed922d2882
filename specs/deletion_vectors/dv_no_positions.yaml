# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector that holds no position deletes nothing.
covers: [dv.bitmap, dv.inline]
# Catches a reader that takes a first bucket for granted. The text is the magic number and a count of 0 buckets.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2]
    expect: {rows: [1, 2]}
tamper:
  - edit: {commit: 0}
    action: add
    set: {deletionVector: {storageType: i, pathOrInlineDv: "^Bg9^0000000000", sizeInBytes: 12, cardinality: 0}}
