# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write that merges schemas adds a field to a struct, also inside an array or a map.
covers: [meta.replace, data.missing-column]
tags: [writer]
# The rows' struct has the new field first, and lacks `b`. Catches a writer that merges only top-level
# columns, or pairs fields by position.
matrix:
  in:
    - {name: struct, type: "%s", old: {a: 1, b: 2}, new: {c: 30, a: 10}}
    - {name: array, type: "array<%s>", old: [{a: 1, b: 2}], new: [{c: 30, a: 10}, null]}
    - {name: map, type: "map<string, %s>", old: {k: {a: 1, b: 2}}, new: {k: {c: 30, a: 10}, l: null}}
schema: {id: int, v: "{{ in.type | replace('%s', 'struct<a int, b int>') }}"}
versions: latest
commits:
  - append: [[1, "{{ in.old }}"]]
  - append:
      columns: {id: int, v: "{{ in.type | replace('%s', 'struct<c int, a int>') }}"}
      rows: [[2, "{{ in.new }}"], [3, null]]
      merge_schema: true
    expect: {rows: [[1, "{{ in.old }}"], [2, "{{ in.new }}"], [3, null]]}
