# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a struct's void field as null, and the struct as it was.
covers: [void.omit]
# Catches a reader that rebuilds void only at the top level, or matches the remaining fields by position.
schema:
  id: int
  s: struct<nothing void, a int, t struct<b int, nothing void>>
versions: latest
commits:
  - append: &rows [[1, [null, 2, [3, null]]], [2, [null, null, null]], [3, null]]
    expect: {rows: *rows}
