# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes `nullable`, `containsNull` and `valueContainsNull` each for its own level.
covers: [schema.field, schema.array, schema.map]
tags: [writer]
# Catches a reader that applies one flag to another level, or fails on a NOT NULL field of a null struct.
schema:
  id: long not null
  strict_elements: array<int not null>
  strict_array: array<int> not null
  strict_values: map<string, int not null>
  strict_map: map<string, int> not null
  strict_field: struct<a int not null, t struct<b string not null> not null>
  strict_struct: struct<a int> not null
versions: latest
commits:
  - append: &rows
      - [1, null, [null], null, {k: null}, null, [null]]
      - [2, [1, 2], [], {k: 1}, {}, [1, [x]], [1]]
    expect: {rows: *rows}
