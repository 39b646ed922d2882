# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Older files' integers are read as the doubles that equal them.
covers: [widen.numeric, widen.read]
# Catches a reader that goes through float, or cuts a filter's fraction to compare with the older file.
matrix:
  change:
    - {name: byte, low: -128, high: 127}
    - {name: short, low: -32768, high: 32767}
    - {name: int, low: -2147483647, high: 16777217}
schema: {n: "{{ change.name }}"}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: {files: [["{{ change.low }}", "{{ change.high }}", null], [1]]}
  - alter: {change_type: {n: double}}
  - append: [0.5]
    expect: {rows: ["{{ change.low }}", "{{ change.high }}", null, 1, 0.5]}
reads:
  - {name: fraction, where: n > 0.25D AND n < 1.5D, expect: {rows: [1, 0.5]}}
