# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes files where a column is required beside files where it is optional.
covers: [schema.field, meta.replace]
# Catches a reader that demands one Parquet schema of all files, or keeps the first schema's NOT NULL.
schema: {id: int, v: int not null, s: struct<a int not null>}
versions: latest
commits:
  - append: [[1, 10, [100]]]
  - alter: {drop_not_null: [v, s.a]}
  - append: [[2, null, [null]]]
    expect: {rows: [[1, 10, [100]], [2, null, [null]]]}
reads:
  - {name: missing, where: v IS NULL AND s.a IS NULL, expect: {rows: [[2, null, [null]]]}}
