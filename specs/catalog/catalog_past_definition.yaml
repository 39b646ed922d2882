# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A schema or a protocol from past the catalog's version is not the table's.
covers: [catalog.read]
# Catches a reader that loads the newest snapshot in the folder first, and only then travels back to the catalog's version.
matrix:
  change:
    - {name: schema, alter: {add_columns: {extra: string}}}
    - {name: protocol, alter: {add_features: [{name: futureFeature, kind: reader}]}}
schema: {id: int}
features: [catalogManaged]
diagnostics: [6508]
commits:
  - append: [1]
  - append: [2]
    expect: {rows: [1, 2]}
past_catalog:
  - alter: "{{ change.alter }}"
reads:
  - {name: one_column, where: id = 1, expect: {rows: [1]}}
