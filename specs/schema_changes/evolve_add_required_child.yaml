# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An added nullable struct with a NOT NULL field is null in older rows.
covers: [data.missing-column, schema.field]
tags: [writer]
source: https://github.com/delta-io/delta/issues/6428
# Catches a writer that refuses the column, and a reader that fails on the missing required field.
# That a missing column is null is a SHOULD under "Consistency", and a plain rule under "Void Type".
matrix:
  t:
    - {name: struct, type: struct<a int not null>, value: [5]}
    - {name: array, type: array<struct<a int not null> not null>, value: [[5]]}
    - {name: map, type: "map<string, int not null>", value: {k: 5}}
schema: {id: int}
versions: latest
commits:
  - append: [1]
  - alter: {add_columns: {v: "{{ t.type }}"}}
  - append: [[2, "{{ t.value }}"]]
    expect: {rows: [[1, null], [2, "{{ t.value }}"]]}
