# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A default fills a value that a write leaves out, and never one that a read finds missing or null.
covers: [default.write, default.limits, data.missing-column]
tags: [writer]
# Catches a reader that puts the default into older files or over nulls, and a writer that keeps using an old default.
schema:
  id: int
  state: {type: string, default: "'new'"}
versions: latest
commits:
  - append: [{id: 1}, [2, null]]
  - alter: {add_columns: {n: int}}
  - alter: {set_defaults: {n: 42, state: "'open'"}}
  - append: [{id: 3}]
    expect: {rows: [[1, new, null], [2, null, null], [3, open, 42]]}
reads:
  - {name: missing, where: n IS NULL, columns: [id], expect: {rows: [1, 2]}}
  - {name: default, where: n = 42, columns: [id], expect: {rows: [3]}}
