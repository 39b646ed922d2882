# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table never gains a column whose name differs from another's only in letter case.
covers: [schema.unique-names]
tags: [writer]
# Catches a writer that compares names exactly when it adds a column or merges schemas.
support: may # A writer may also refuse the rows, since only Spark matches their names in any case.
schema: {id: int, name: string, s: struct<a int>}
versions: latest
commits:
  - append: [[1, a, [1]]]
    refuses:
      - alter: {add_columns: {NAME: string}}
      - alter: {add_columns: {s.A: int}}
  - append: {columns: "id int, NAME string, age int", rows: [[2, b, 40]], merge_schema: true}
    expect: {rows: [[1, a, [1], null], [2, b, null, 40]]}
