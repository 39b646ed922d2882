# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector may start more than 65,535 bytes into its file.
covers: [dv.offset]
# Catches a reader that holds the offset in 16 bits, or fetches only the file's first 64 KiB.
# Each vector is one bitset, 8,232 bytes with its frame, so the ninth starts at 1 + 8 * 8,232.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_containers: no_runs}
versions: latest
commits:
  - append:
      generate: {count: 37800, rows_per_file: 4200, columns: {id: i}}
  - delete: id % 4199 <> 0
    expect: {count: 10, all: id % 4199 = 0, log: [{action: add, has: {deletionVector.offset: 65857}}]}
