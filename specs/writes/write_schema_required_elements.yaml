# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write that merges schemas can fill an array whose elements may not be null.
covers: [schema.array, meta.replace]
tags: [writer]
# Catches a writer that refuses elements which are only declared nullable, or that lets the array's become so.
schema:
  v: array<struct<a int> not null>
versions: latest
commits:
  - create
  - evolve: {add_columns: {late: int}}
    append: [[[{a: 1}], 2]]
    expect: {rows: [[[{a: 1}], 2]]}
