# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Older files' decimals keep their value when precision and scale grow, whatever Parquet type holds them.
covers: [widen.decimal, widen.read, parquet.decimal]
# Catches a reader that relabels the unscaled number, rescales in the old width, or reads old bounds at the new scale.
matrix:
  change:
    - {name: precision, from: "decimal(5,2)", to: "decimal(9,2)", high: "999.99", wide: "9999999.99"}
    - {name: scale, from: "decimal(5,2)", to: "decimal(7,4)", high: "999.99", wide: "0.0001"}
    - {name: int32_to_int64, from: "decimal(9,2)", to: "decimal(18,11)", high: "9999999.99", wide: "0.00000000001"}
    - {name: int64_to_bytes, from: "decimal(18,2)", to: "decimal(38,20)", high: "9999999999999999.99", wide: "0.00000000000000000001"}
    - {name: bytes_to_bytes, from: "decimal(20,2)", to: "decimal(38,4)", high: "999999999999999999.99", wide: "9999999999999999999999999999999999.9999"}
schema: {d: "{{ change.from }}"}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: {files: [["{{ change.high }}", "-{{ change.high }}", null], [1.25]]}
  - alter: {change_type: {d: "{{ change.to }}"}}
  - append: ["{{ change.wide }}"]
    expect: {rows: ["{{ change.high }}", "-{{ change.high }}", null, 1.25, "{{ change.wide }}"]}
reads:
  - {name: equal, where: d = 1.25, expect: {rows: [1.25]}}
