# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table's name, description and creation time are optional, and its properties are text.
covers: [meta.fields, meta.format]
# Catches a reader that needs `createdTime`, keeps a name that newer metadata lacks, or trims or converts properties.
schema:
  id: long
properties: {empty: "", padded: " a ", number: "007", Case: A, case: b, json: '{"a":"\n"}', delta.x: "é☃"}
commits:
  - append: [1]
  - alter: {set_properties: {nothing: "null"}}
    expect: {rows: [1]}
tamper:
  - {edit: {commit: 0}, action: metaData, set: {name: "a.b `c`", description: "two\nlines", format.options: {k: v}}}
  - {edit: {commit: 1}, action: metaData, unset: [createdTime]}
versions: [0]
