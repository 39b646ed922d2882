# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader filters on a field that older files lack, and keeps their structs null or not as they were.
covers: [data.missing-column, stats.fields]
# Catches a reader that takes a like-named column for the field, or nulls the struct when it reads only that field.
# That a missing column is null is a SHOULD under "Consistency", and a plain rule under "Void Type".
schema: {b: int, s: struct<a int>}
versions: latest
commits:
  - append: [[1, [10]], [2, null]]
  - alter: {add_columns: {s.b: int}}
  - append: [[3, [30, 1]]]
    expect: {rows: [[1, [10, null]], [2, null], [3, [30, 1]]]}
reads:
  - {name: equal, where: s.b = 1, expect: {rows: [[3, [30, 1]]]}}
  - {name: missing, where: s.b IS NULL, expect: {rows: [[1, [10, null]], [2, null]]}}
  - {name: struct_present, where: s IS NOT NULL AND s.b IS NULL, columns: [b], expect: {rows: [1]}}
