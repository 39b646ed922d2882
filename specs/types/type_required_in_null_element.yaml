# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A list's element may be null though its struct holds `NOT NULL` structs.
covers: [schema.field, parquet.nested]
# Catches a reader that holds a field to `nullable` where a struct two levels up is null.
schema:
  id: int
  c: array<struct<s struct<a int not null> not null>>
versions: latest
commits:
  - append: &rows
      - [1, [null]]
      - [2, [{s: {a: 5}}, null]]
    expect: {rows: *rows}
