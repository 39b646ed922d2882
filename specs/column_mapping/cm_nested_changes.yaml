# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Fields inside structs, arrays and maps are renamed, dropped and added again without touching the files.
covers: [cm.stable, cm.unique-path, cm.read-name, cm.read-id]
# Catches a reader that casts nested structs by position, so that a dropped field's values land in the new one.
matrix:
  mode: [name, id]
schema:
  s: struct<a int, b int>
  list: array<struct<a int, b int>>
  dict: map<string, struct<a int, b int>>
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [[[1, 2], [[3, 4]], {k: [5, 6]}]]
  - alter: {drop_columns: [s.a, list.element.a, dict.value.a]}
  - alter: {rename_columns: {s.b: a, list.element.b: a, dict.value.b: a}}
  - alter: {add_columns: {s.b: int, list.element.b: int, dict.value.b: int}}
  - append: [[[7, 8], [[9, 10]], {k: [11, 12]}]]
    expect:
      rows:
        - [{a: 2, b: null}, [{a: 4, b: null}], {k: {a: 6, b: null}}]
        - [{a: 7, b: 8}, [{a: 9, b: 10}], {k: {a: 11, b: 12}}]
