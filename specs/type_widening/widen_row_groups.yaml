# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A filter that is pushed into an older file meets that file's own type.
covers: [widen.read, widen.decimal]
# Catches a reader that compares the new type's literal with the unscaled Parquet statistics or dictionary of the old.
schema: {n: int, d: "decimal(6,1)"}
properties: {delta.enableTypeWidening: true}
write: {row_group_rows: 10, stats: none}
versions: latest
commits:
  - append:
      generate: {count: 50, columns: {n: i, d: i * 0.1}}
  - alter: {change_type: {n: "decimal(12,2)", d: "decimal(9,4)"}}
    expect: {count: 50}
reads:
  - {name: from_integer, where: n = 30, expect: {rows: [[30, 3]]}}
  - {name: from_decimal, where: d > 3.8999 AND d < 4.0001, expect: {rows: [[39, 3.9], [40, 4]]}}
