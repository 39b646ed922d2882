# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Values of a narrower type are stored in the column's own type.
covers: [data.types, partition.number]
tags: [writer]
# Catches a writer that stores the rows' types as they come, keeps a decimal's digits under another scale, or
# widens a float by way of its text.
matrix:
  t:
    - {name: whole, table: long, rows: short, given: -32768, stored: -32768}
    - {name: float, table: double, rows: float, given: 0.1, stored: "0.10000000149011612"}
    - {name: decimal, table: "decimal(20,4)", rows: "decimal(5,2)", given: "-1.25", stored: "-1.2500"}
schema: {v: "{{ t.table }}", list: "array<{{ t.table }}>", p: long}
partition_by: [p]
versions: latest
commits:
  - create
  - append:
      columns: {v: "{{ t.rows }}", list: "array<{{ t.rows }}>", p: byte}
      rows: [["{{ t.given }}", ["{{ t.given }}"], -1]]
    expect: {rows: [["{{ t.stored }}", ["{{ t.stored }}"], -1]]}
