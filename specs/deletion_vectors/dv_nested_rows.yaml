# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A position names a whole row, however many array elements or map entries the rows before it hold.
covers: [dv.index, dv.apply]
# Catches a reader that applies the vector to leaf values, or to only the flat columns.
schema: {id: int, tags: array<string>, sizes: "map<string, int>", point: "struct<x int, ys array<int>>"}
properties: {delta.enableDeletionVectors: true}
write: {row_group_rows: 3}
versions: latest
commits:
  - append:
      - [0, [a, b, c], {k: 1, l: 2}, [0, [1, 2]]]
      - [1, [d], null, null]
      - [2, [], {m: 3}, [2, []]]
      - [3, [e, f], {n: 4, o: 5}, [3, [3]]]
      - [4, [g, null], {p: null}, [null, [4, 5]]]
  - delete: id IN (0, 3)
    expect:
      rows: [[1, [d], null, null], [2, [], {m: 3}, [2, []]], [4, [g, null], {p: null}, [null, [4, 5]]]]
