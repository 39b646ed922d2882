# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector's bitmap may hold an array, a bitset or runs.
covers: [dv.containers, dv.bitmap]
# Catches a reader that knows only arrays, changes from array to bitset at 4,096 values rather than above,
# reads a bitset's words in the wrong order, or forgets that a run's length is stored less one.
matrix:
  kind:
    - {name: array_of_4096, gone: id % 2 = 1 AND id < 8192, left: 5904, bytes: 8224, containers: smallest}
    - {name: bitset_of_4097, gone: id % 2 = 1 AND id < 8194, left: 5903, bytes: 8224, containers: smallest}
    - {name: runs, gone: id < 100 OR id = 500 OR id BETWEEN 4000 AND 9998, left: 3900, bytes: 39, containers: smallest}
    - {name: dense_bitset, gone: id BETWEEN 63 AND 9984, left: 78, bytes: 8224, containers: no_runs}
  storage: [file, inline]
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
write: {vector_containers: "{{ kind.containers }}", vector_storage: "{{ storage }}"}
versions: latest
commits:
  - append:
      generate: {count: 10000, columns: {id: i}}
  - delete: "{{ kind.gone }}"
    expect:
      count: "{{ kind.left }}"
      none: "{{ kind.gone }}"
      log: [{action: add, has: {deletionVector.sizeInBytes: "{{ kind.bytes }}"}}]
