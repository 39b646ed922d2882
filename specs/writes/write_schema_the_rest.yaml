# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write that merges schemas adds columns as they are spelt, and leaves the old ones alone.
covers: [meta.replace, schema.field, widen.gate]
tags: [writer]
# Catches a writer that takes the rows' schema for an old column and so loses its comment or narrows it,
# lower-cases a new name, adds no column when it has no rows, or widens without type widening.
schema: {id: {type: int, comment: a note}, m: long}
versions: latest
commits:
  - append: [[1, 5000000000]]
  - append: {columns: "id int, m long, postCode string", rows: [[2, 7, N1]], merge_schema: true}
    refuses:
      - append: {columns: id long, rows: [4294967298], merge_schema: true}
  - append: {columns: "id int, age int", rows: [], merge_schema: true}
  - append: {columns: "id int, m int", rows: [[3, 8]], merge_schema: true}
    expect: {rows: [[1, 5000000000, null, null], [2, 7, N1, null], [3, 8, null, null]]}
