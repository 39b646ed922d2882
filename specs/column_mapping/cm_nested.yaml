# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Struct fields are mapped inside structs, arrays, and map keys and values.
covers: [cm.annotate, cm.read-name, cm.read-id]
# Catches a reader that maps only the top level, does not descend into containers, or pairs fields by position.
matrix:
  files:
    - {name: name, mode: name, write: {column_order: reversed}, codes: []}
    - {name: id, mode: id, write: {column_order: reversed}, codes: []}
    - {name: name_wrong_ids, mode: name, write: {field_ids: shifted}, codes: [7202]}
    - {name: id_other_names, mode: id, write: {column_names: display, column_order: reversed}, codes: [7202]}
    - {name: name_legacy_lists, mode: name, write: {lists: legacy}, codes: []}
    - {name: id_legacy_lists, mode: id, write: {lists: legacy}, codes: []}
schema:
  s: struct<a int, inner struct<a int, b int>>
  list: array<struct<a int, b int>>
  dict: map<struct<a int, b int>, struct<a int, b int>>
properties: {delta.columnMapping.mode: "{{ files.mode }}"}
write: "{{ files.write }}"
versions: latest
commits:
  - append: &rows
      - [[1, [2, 3]], [[4, 5], null], [[[6, 7], [8, 9]]]]
      - [[12, null], [[null, 13]], [[[14, 15], null]]]
    expect: {rows: *rows}
reads:
  - {name: by_inner_field, where: s.inner.b = 3, columns: [list], expect: {rows: [{list: [[4, 5], null]}]}}
diagnostics: "{{ files.codes }}"
