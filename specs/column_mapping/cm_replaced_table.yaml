# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table that is replaced with the same display names gets new physical ones, and a restore brings back the old.
covers: [cm.unique-path, cm.max-id, meta.replace]
# Catches a reader that keeps one mapping from display to physical names for all versions.
matrix:
  mode: [name, id]
schema: {id: int, v: int}
properties: {delta.columnMapping.mode: "{{ mode }}"}
versions: latest
commits:
  - append: [[1, 10]]
  - overwrite: {schema: {v: string, id: int}, rows: [[x, 2]]}
  - restore: 0
    expect: {rows: [[1, 10]]}
reads:
  - {name: replaced, version: 1, expect: {rows: [[x, 2]]}}
