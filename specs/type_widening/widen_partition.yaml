# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Partition values written for the narrower type are read, and pruned, as the wider one.
covers: [widen.read, partition.number, partition.date, partition.ntz]
# Catches a reader that parses only the new type's own text, or compares partition values as text.
matrix:
  change:
    - {name: int_long, from: int, to: long, old: "-5", new: "4294967296", literal: "-5"}
    - {name: int_double, from: int, to: double, old: "5", new: "0.5", literal: 5D}
    - {name: int_decimal, from: int, to: "decimal(12,2)", old: "5", new: "0.05", literal: "5.00"}
    - {name: decimal, from: "decimal(5,2)", to: "decimal(9,4)", old: "1.25", new: "0.0125", literal: "1.25"}
    - {name: date, from: date, to: timestamp_ntz, old: "2024-02-29", new: "2024-02-29 12:00:00", literal: "TIMESTAMP_NTZ '2024-02-29 00:00:00'"}
schema: {id: int, part: "{{ change.from }}"}
partition_by: [part]
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [[1, "{{ change.old }}"], [2, null]]
  - alter: {change_type: {part: "{{ change.to }}"}}
  - append: [[3, "{{ change.old }}"], [4, "{{ change.new }}"]]
    expect: {rows: [[1, "{{ change.old }}"], [2, null], [3, "{{ change.old }}"], [4, "{{ change.new }}"]]}
reads:
  - {name: old_value, where: "part = {{ change.literal }}", columns: [id], expect: {rows: [1, 3]}}
