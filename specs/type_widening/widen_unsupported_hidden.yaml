# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Every recorded type change is checked, wherever it stands, and only for the version that is read.
covers: [widen.refuse]
# Catches a reader that checks only a list's first or last change, only top-level fields, no struct in an array, or no change with a `fieldPath`.
matrix:
  place:
    - name: mid_list
      type: long
      field: '"type":"long","nullable":true,"metadata":{"delta.typeChanges":[{"fromType":"float","toType":"double"},{"fromType":"double","toType":"integer"},{"fromType":"integer","toType":"long"}]}'
    - name: struct_field
      type: struct<a int>
      field: '"type":{"type":"struct","fields":[{"name":"a","type":"integer","nullable":true,"metadata":{"delta.typeChanges":[{"fromType":"string","toType":"integer"}]}}]},"nullable":true,"metadata":{}'
    - name: field_in_array
      type: array<struct<a int>>
      field: '"type":{"type":"array","elementType":{"type":"struct","fields":[{"name":"a","type":"integer","nullable":true,"metadata":{"delta.typeChanges":[{"fromType":"string","toType":"integer"}]}}]},"containsNull":true},"nullable":true,"metadata":{}'
    - name: element
      type: array<int>
      field: '"type":{"type":"array","elementType":"integer","containsNull":true},"nullable":true,"metadata":{"delta.typeChanges":[{"fromType":"string","toType":"integer","fieldPath":"element"}]}'
schema: {id: int, c: "{{ place.type }}"}
features: [typeWidening]
commits:
  - append: [[1, null]]
  - alter: {set_properties: {delta.enableTypeWidening: true}}
tamper:
  - edit: {commit: 1}
    action: metaData
    set:
      schemaString: '{"type":"struct","fields":[{"name":"id","type":"integer","nullable":true,"metadata":{}},{"name":"c",{{ place.field }} }]}'
invalid: DELTA_UNSUPPORTED_TYPE_CHANGE_IN_SCHEMA
diagnostics: [3305]
reads:
  - {name: before, version: 0, expect: {rows: [[1, null]]}}
