# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector's absolute path is followed whole, and decoded like a data file's.
covers: [dv.absolute, path.uri]
# Catches a reader that leaves it encoded, or looks for the file's name in the table's root.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: absolute, vector_prefix: elsewhere, path_encoding: everything}
versions: latest
commits:
  - append: [1, 2, 3]
  - delete: id = 2
    expect: {rows: [1, 3], log: [{action: add, has: {deletionVector.storageType: p}}]}
