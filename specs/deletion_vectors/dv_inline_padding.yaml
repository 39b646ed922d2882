# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An inline vector is decoded whether or not its size is a multiple of four bytes.
covers: [dv.inline, dv.descriptor, text.z85-padding]
# Catches a reader that takes `sizeInBytes` for the length of the text, drops the last Z85 group, or
# expects a length and checksum around an inline vector.
# Sizes: 32 + 2n bytes for an array of n positions, 31 for one run.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_storage: inline}
versions: latest
commits:
  - append:
      generate: {count: 60, rows_per_file: 20, columns: {id: i}}
  - delete: id IN (7, 23, 39) OR id BETWEEN 42 AND 57
    expect:
      count: 41
      none: id IN (7, 23, 39) OR id BETWEEN 42 AND 57
      log:
        - {action: add, has: {deletionVector.sizeInBytes: 34}, lacks: [deletionVector.offset]}
        - {action: add, has: {deletionVector.sizeInBytes: 36}}
        - {action: add, has: {deletionVector.sizeInBytes: 31}}
