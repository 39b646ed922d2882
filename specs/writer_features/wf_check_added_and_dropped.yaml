# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A constraint is added only if the live rows satisfy it, and binds no longer once it is dropped.
covers: [check.format, check.enforce, protocol.legacy-writer]
tags: [writer]
# Catches a writer that does not scan the table or counts deleted rows, and a reader that applies a constraint as a filter.
schema: {id: int}
versions: latest
commits:
  - append: [-1, 1]
    refuses:
      - alter: {add_constraints: {positive: id > 0}}
  - delete: id < 0
  - alter: {add_constraints: {positive: id > 0}}
    expect: {protocol: {reader: 1, writer: 3}}
    refuses:
      - append: [-2]
  - alter: {drop_constraints: [positive]}
  - append: [-3]
    expect: {rows: [1, -3]}
reads:
  - {name: before, version: 0, where: id < 0, expect: {rows: [-1]}}
