# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A mapped column's display name may hold characters that Parquet writers and SQL dislike.
covers: [cm.read-name, cm.read-id, cm.log-names]
# Catches a reader that splits a name at its dot, trims it, or folds its case.
matrix:
  mode: [name, id]
schema:
  a.b: int
  a: struct<b int, `c d` int>
  "Unit Price (€)": int
  "x,;{}=y": string
partition_by: ["x,;{}=y"]
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: &rows [[1, [2, 3], 4, p], [2, [1, 5], 6, q]]
    expect: {rows: *rows}
reads:
  - {name: dotted, where: "`a.b` = 1", expect: {rows: [[1, [2, 3], 4, p]]}}
  - {name: nested, where: a.b = 1, expect: {rows: [[2, [1, 5], 6, q]]}}
