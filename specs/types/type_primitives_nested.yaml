# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader gives each primitive its own type inside a struct, an array and a map.
covers: [schema.primitives, schema.struct, schema.array, schema.map, parquet.nested]
tags: [writer]
# Catches a reader that converts Parquet's physical types only for top-level columns.
vars:
  all: struct<b byte, s short, f float, d decimal(20,3), day date, t timestamp, bin binary, ok boolean>
schema:
  s: "{{ all }}"
  a: "array<{{ all }}>"
  m: "map<int, {{ all }}>"
versions: latest
commits:
  - append: &rows
      - - &value [-128, -32768, 0.1, -12345678901234567.891, 1969-12-31, 1969-12-31 23:59:59.999999, {hex: ff00}, false]
        - [*value, {}]
        - [[1, *value]]
    expect: {rows: *rows}
