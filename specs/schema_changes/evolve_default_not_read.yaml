# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader never applies a column's default, neither to a missing column nor to a stored null.
covers: [default.write, data.missing-column]
# Catches a reader that fills from CURRENT_DEFAULT, or prunes as if it had.
schema: {id: int}
versions: latest
commits:
  - append: [1]
  - alter: {add_columns: {v: int}}
  - alter: {set_defaults: {v: 42}}
  - append: [{id: 2}, {id: 3, v: null}]
  - alter: {set_defaults: {v: 7}}
    expect:
      rows: [[1, null], [2, 42], [3, null]]
      log: [{action: metaData, has: {schemaString.fields.1.metadata.CURRENT_DEFAULT: "7"}}]
reads:
  - {name: missing, where: v IS NULL, expect: {rows: [[1, null], [3, null]]}}
  - {name: default, where: v = 7, expect: {count: 0}}
