# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader refuses a column whose type the protocol does not define.
covers: [schema.primitives, schema.decimal]
# Catches a reader that guesses a type. The protocol does not say what a reader does with one, so this is `should`.
level: should
matrix:
  t:
    - {name: word, text: money, error: INVALID_JSON_DATA_TYPE}
    - {name: precision, text: "decimal(39,2)", error: DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION}
schema: {id: int, v: "decimal(38,2)"}
versions: latest
commits:
  - append: [[1, 2.50]]
tamper:
  - {edit: {commit: 0}, action: metaData, set: {schemaString.fields.1.type: "{{ t.text }}"}}
invalid: "{{ t.error }}"
diagnostics: [3301]
