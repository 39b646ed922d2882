# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: One file's vector moves between kinds of storage, and one version holds several kinds.
covers: [dv.unique-id, dv.relative, dv.inline, dv.descriptor]
# Catches a reader that takes the storage type or prefix from the first descriptor, or keeps an old offset.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append:
      files: [[10, 11, 12, 13], [20, 21, 22], [30, 31, 32]]
  - delete: id IN (10, 21)
  - delete: id IN (11, 32)
    write: {vector_storage: inline}
  - delete: id = 13
    write: {vector_prefix: Q}
    expect: {rows: [12, 20, 22, 30, 31], files: 3}
