# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader leaves the names of shredded fields alone under column mapping.
covers: [variant.shred.read, cm.read-name, cm.read-id]
# Catches a reader that drops `typed_value` because the schema has no name or id for it.
matrix:
  mode: [name, id]
schema: {id: int, v: variant}
properties:
  delta.enableVariantShredding: true
  delta.columnMapping.mode: "{{ mode }}"
write: {shred: {v: struct<id string>}}
versions: latest
commits:
  - append: [[1, {id: inner, other: true}], [2, null]]
  - alter: {rename_columns: {v: renamed}}
    expect: {rows: [{id: 1, renamed: {id: inner, other: true}}, {id: 2}]}
