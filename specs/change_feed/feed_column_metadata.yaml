# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed is read across a version that changes only a column's metadata.
covers: [cdc.fallback, meta.replace]
# Catches a reader that takes any new `schemaString` for another schema. Names, types and nullability stay, so the
# feed has only one schema to choose from.
matrix:
  change:
    - {name: comment, alter: {set_comments: {id: a note}}}
    - {name: default, alter: {set_defaults: {id: "7"}}}
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1]
  - alter: "{{ change.alter }}"
  - append: [2]
reads:
  - name: across
    changes: {from: 0}
    expect: {rows: [[1, insert, 0, 2024-01-01T00:00:00Z], [2, insert, 2, 2024-01-01T00:00:02Z]]}
