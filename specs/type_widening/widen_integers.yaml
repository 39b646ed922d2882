# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Older files' integers are read as the wider integer type, sign and all.
covers: [widen.numeric, widen.read, widen.metadata, text.type-changes, text.feature-table]
# Catches a reader that returns the file's type, extends without the sign, or narrows the newer file to match the older.
matrix:
  change:
    - {name: byte_short, from: byte, to: short, low: -128, high: 127, wide: 32767}
    - {name: byte_int, from: byte, to: int, low: -128, high: 127, wide: 2147483647}
    - {name: byte_long, from: byte, to: long, low: -128, high: 127, wide: 9223372036854775807}
    - {name: short_int, from: short, to: int, low: -32768, high: 32767, wide: 2147483647}
    - {name: short_long, from: short, to: long, low: -32768, high: 32767, wide: 9223372036854775807}
    - {name: int_long, from: int, to: long, low: -2147483648, high: 2147483647, wide: 9223372036854775807}
schema: {n: "{{ change.from }}"}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: ["{{ change.low }}", "{{ change.high }}", null]
  - alter: {change_type: {n: "{{ change.to }}"}}
  - append: ["{{ change.wide }}"]
    expect: {rows: ["{{ change.low }}", "{{ change.high }}", null, "{{ change.wide }}"]}
reads:
  # The literal does not fit the older file's type: wrapped, it is -1.
  - {name: below_wide, where: "n < {{ change.wide }} AND n > 0", expect: {rows: ["{{ change.high }}"]}}
