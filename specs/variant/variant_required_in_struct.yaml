# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a `NOT NULL` variant that is a field of a struct.
covers: [variant.parquet, schema.field]
# Catches a reader that rebuilds such a field as if it could be null.
schema: {s: "struct<a int, v variant not null>"}
versions: latest
commits:
  - append: &rows [[{a: 1, v: 3}]]
    expect: {rows: *rows}
