# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Setting a field of a null struct makes a struct whose other fields are null.
covers: [replay.files]
tags: [writer]
# Catches a writer that sets the field and leaves the struct null.
level: should # The protocol does not define updates; this is what Spark does.
schema: {id: int, s: "struct<a int, b int>"}
versions: latest
commits:
  - append: [[1, null]]
  - sql: UPDATE t SET s.a = 1
    expect: {rows: [[1, [1, null]]]}
