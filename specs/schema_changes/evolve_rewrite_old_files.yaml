# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Updating, deleting and compacting files that lack an added column keeps their rows and the others' values.
covers: [data.missing-column, replay.files]
tags: [writer]
# Catches a writer that rewrites with the first file's schema, or passes over files without the filtered column.
# That a missing column is null is a SHOULD under "Consistency", and a plain rule under "Void Type".
schema: {id: int, s: struct<a int>}
versions: latest
commits:
  - append: [[1, [1]], [2, [2]], [3, [3]]]
  - append: [[4, [4]]]
  - alter: {add_columns: {v: int, s.b: int}}
  - append: [[5, [5, 55], 50]]
  - update: {set: {v: 10}, where: id = 1}
  - delete: v IS NULL AND id = 2
  - optimize:
    expect:
      rows: [[1, [1, null], 10], [3, [3, null], null], [4, [4, null], null], [5, [5, 55], 50]]
