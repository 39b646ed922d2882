# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Nullable rows go into `not null` columns if they hold no null, and leave the columns so.
covers: [schema.field, invariant.enforce]
tags: [writer]
# Catches a writer that trusts the table's schema and does not look, or that takes the rows' schema for the
# table's when it overwrites.
schema: {id: int not null, s: struct<n int not null>}
versions: latest
commits:
  - create
  - append: {columns: &loose "id int, s struct<n int>", rows: [[1, [1]]]}
  - overwrite: {columns: *loose, rows: [[2, [2]], [3, [3]]]}
    expect: {rows: [[2, [2]], [3, [3]]]}
    refuses:
      - append: {columns: *loose, rows: [[4, [4]], [null, [5]]]}
      - append: {columns: *loose, rows: [[4, [4]], [5, [null]]]}
