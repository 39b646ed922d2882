# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each file is converted from its own type, and an older version keeps its older type.
covers: [widen.read, widen.metadata, widen.preserve, widen.numeric, widen.decimal]
# Catches a reader that applies only the first or last recorded change, or the latest type in time travel.
schema: {n: byte}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [-1]
  - alter: {change_type: {n: short}}
  - append: [-300]
  - alter: {change_type: {n: int}}
  - append: [70000]
  - alter: {change_type: {n: "decimal(12,2)"}}
  - append: [0.25]
  - alter: {change_type: {n: "decimal(24,4)"}}
  - append: [0.0625]
    expect: {rows: [-1, -300, 70000, 0.25, 0.0625]}
reads:
  - {name: as_int, version: 4, expect: {rows: [-1, -300, 70000]}}
  - {name: filtered, where: n BETWEEN -1 AND 0.25, expect: {rows: [-1, 0.25, 0.0625]}}
