# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A read fails if the schema records a type change that the protocol does not allow.
covers: [widen.refuse]
# Catches a reader that never looks at `delta.typeChanges`, or accepts whatever it can cast. The one data file
# has the current type, so only the record can cause the refusal.
matrix:
  change:
    - {name: narrower, type: int, from: long, to: integer}
    - {name: long_double, type: double, from: long, to: double}
    - {name: int_float, type: float, from: integer, to: float}
    - {name: int_string, type: string, from: integer, to: string}
    - {name: fewer_whole_digits, type: "decimal(7,4)", from: "decimal(6,2)", to: "decimal(7,4)"}
    - {name: smaller_scale, type: "decimal(9,1)", from: "decimal(6,2)", to: "decimal(9,1)"}
    - {name: int_small_decimal, type: "decimal(10,1)", from: integer, to: "decimal(10,1)"}
    - {name: long_small_decimal, type: "decimal(19,0)", from: long, to: "decimal(19,0)"}
    - {name: date_zoned, type: timestamp, from: date, to: timestamp}
schema:
  id: int
  c:
    type: "{{ change.type }}"
    metadata: {delta.typeChanges: [{fromType: "{{ change.from }}", toType: "{{ change.to }}"}]}
properties: {delta.enableTypeWidening: true}
commits:
  - append: [[1, null]]
# The edit is harmless: a table can be `invalid` only if its spec edits it.
tamper:
  - {edit: {commit: 0}, action: metaData, set: {description: holds an unsupported type change}}
invalid: DELTA_UNSUPPORTED_TYPE_CHANGE_IN_SCHEMA
diagnostics: [3305]
