# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Older files' integers are read as the decimals that equal them.
covers: [widen.decimal, widen.read]
# Catches a reader that takes the integer for the unscaled number, or overflows as it scales.
matrix:
  change:
    - {name: byte, from: byte, to: "decimal(11,1)", low: -128, high: 127}
    - {name: short, from: short, to: "decimal(12,2)", low: -32768, high: 32767}
    - {name: int_whole, from: int, to: "decimal(10,0)", low: -2147483648, high: 2147483647}
    - {name: int, from: int, to: "decimal(18,8)", low: -2147483648, high: 2147483647}
    - {name: long_whole, from: long, to: "decimal(20,0)", low: -9223372036854775808, high: 9223372036854775807}
    - {name: long, from: long, to: "decimal(38,18)", low: -9223372036854775808, high: 9223372036854775807}
schema: {n: "{{ change.from }}"}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: {files: [["{{ change.low }}", "{{ change.high }}", null], [7]]}
  - alter: {change_type: {n: "{{ change.to }}"}}
  - append: [9999999999]
    expect: {rows: ["{{ change.low }}", "{{ change.high }}", null, 7, 9999999999]}
reads:
  - {name: equal, where: n = 7, expect: {rows: [7]}}
