# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns every digit of a decimal, at each precision where its storage changes.
covers: [schema.decimal, parquet.decimal]
tags: [writer]
# Catches a reader that swaps or defaults precision and scale, parses one digit of them, or goes through a double.
matrix:
  d:
    - {name: 1_0, type: "decimal(1,0)", most: "9", least: "1"}
    - {name: 9_9, type: "decimal(9,9)", most: "0.999999999", least: "0.000000001"}
    - {name: 10_0, type: "decimal(10,0)", most: "9999999999", least: "1"}
    - {name: 19_2, type: "decimal(19,2)", most: "99999999999999999.99", least: "0.01"}
    - {name: 38_0, type: "decimal(38,0)", most: "99999999999999999999999999999999999999", least: "1"}
    - {name: 38_38, type: "decimal(38,38)", most: "0.99999999999999999999999999999999999999", least: "0.00000000000000000000000000000000000001"}
schema: {v: "{{ d.type }}"}
versions: latest
commits:
  - append: &rows ["{{ d.most }}", "-{{ d.most }}", "{{ d.least }}", "-{{ d.least }}", 0, null]
    expect: {rows: *rows}
