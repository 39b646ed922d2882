# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An update of a struct's field leaves its other fields, and other rows' structs, as they were.
covers: [replay.files, schema.struct]
tags: [writer]
# Catches a writer that sets the column `a` for the field `s.a`, nulls the fields beside it, lets one
# assignment see another, or turns a copied null struct into a struct of nulls.
matrix:
  mode: [none, name]
schema: id INT, a INT, s STRUCT<a INT, b INT, inner STRUCT<x INT, y INT>>
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [[1, 9, [1, 2, [3, 4]]], [2, 9, [5, 6, null]], [3, 9, null]]
  - sql: UPDATE t SET s.a = s.inner.y, s.inner.y = s.a WHERE id = 1
    expect: {rows: [[1, 9, [4, 2, [3, 1]]], [2, 9, [5, 6, null]], [3, 9, null]]}
  - sql: |
      MERGE INTO t USING (SELECT * FROM VALUES (2, 60) AS v(id, b)) u ON t.id = u.id
      WHEN MATCHED THEN UPDATE SET s.b = u.b
    expect: {rows: [[1, 9, [4, 2, [3, 1]]], [2, 9, [5, 60, null]], [3, 9, null]]}
