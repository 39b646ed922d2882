# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses a type change that the protocol does not list.
covers: [widen.gate]
tags: [writer]
# Catches a writer that allows any change that it can cast.
schema: {n: long, d: "decimal(6,2)", day: date}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [[1, 1.25, 2024-01-01]]
    expect: {rows: [[1, 1.25, 2024-01-01]]}
    refuses:
      - alter: {change_type: {n: int}}
      - alter: {change_type: {n: double}}
      - alter: {change_type: {n: "decimal(19,0)"}}
      - alter: {change_type: {d: "decimal(7,4)"}}
      - alter: {change_type: {day: timestamp}}
