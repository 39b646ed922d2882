# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Sixty vectors in one file are told apart by offsets that need more than one byte.
covers: [dv.offset, dv.file.frame]
# Catches a reader that narrows the offset, or pairs vectors with files by order rather than by descriptor.
schema: {file: int, position: int}
properties: {delta.enableDeletionVectors: true}
write: {action_order: reversed}
versions: latest
commits:
  - append:
      generate: {count: 420, rows_per_file: 7, columns: {file: i DIV 7, position: i % 7}}
  - delete: position = file % 7
    expect:
      count: 360
      none: position = file % 7
      log: [{action: add, count: 60, has: {deletionVector.cardinality: 1}}]
