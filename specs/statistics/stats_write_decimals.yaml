# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A decimal's bounds keep every digit, so that a filter on the value finds it.
covers: [stats.tight, schema.decimal]
tags: [writer]
source: https://github.com/delta-io/delta-rs/pull/4757
# Catches a writer or reader that passes a bound through a double, which rounds it past the value or its precision.
matrix:
  d:
    - {name: 18_0, type: "decimal(18,0)", value: "999999999999999999"}
    - {name: 18_4, type: "decimal(18,4)", value: "12345678901234.5679"}
    - {name: 20_0, type: "decimal(20,0)", value: "18446744073709551617"}
    - {name: 38_0, type: "decimal(38,0)", value: "99999999999999999999999999999999999999"}
    - {name: 38_38, type: "decimal(38,38)", value: "0.00000000000000000000000000000000000001"}
schema: {id: int, v: "{{ d.type }}"}
versions: latest
commits:
  - append: [[1, "{{ d.value }}"]]
  - append: [[2, "-{{ d.value }}"]]
    expect: {files: 2}
reads:
  - {name: positive, where: "v = {{ d.value }}", expect: {rows: [[1, "{{ d.value }}"]]}}
  - {name: negative, where: "v = -{{ d.value }}", expect: {count: 1, all: id = 2}}
