# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses a row for which a column's invariant is false or null.
covers: [invariant.format, invariant.enforce]
tags: [writer]
# Catches a writer that overlooks the older form of constraint, or lets null pass.
matrix:
  protocol:
    - {name: legacy, versions: {reader: 1, writer: 2}}
    - {name: listed, versions: {reader: 1, writer: 7}}
schema:
  id: int
  n: {type: int, invariant: n > 3}
protocol: "{{ protocol.versions }}"
versions: latest
commits:
  - append: [[1, 4]]
    expect: {rows: [[1, 4]]}
    refuses:
      - append: [[2, 3]]
      - append: [[2, null]]
      - update: {set: {n: n - 1}}
