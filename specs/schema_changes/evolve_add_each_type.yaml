# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns nulls of the right type for added columns that no file holds.
covers: [data.missing-column, replay.latest-wins]
tags: [writer]
# Catches a reader that fills in zeros, empty containers or a struct of nulls, or misses a commit without files.
# That a missing column is null is a SHOULD under "Consistency", and a plain rule under "Void Type".
matrix:
  added:
    - name: primitives
      columns: {b: boolean, l: long, f: float, d: "decimal(20,2)", s: string, bin: binary, day: date, t: timestamp}
    - name: nested
      columns: {s: "struct<a int, t struct<b int>>", a: array<int>, m: "map<string, int>"}
schema: {id: int}
versions: latest
commits:
  - append: [1, 2]
  - alter: {add_columns: "{{ added.columns }}"}
    expect: {rows: [{id: 1}, {id: 2}]}
