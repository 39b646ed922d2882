# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses a row for which any CHECK constraint is not true, by whichever operation it comes.
covers: [check.format, check.enforce]
tags: [writer]
# Catches a writer that checks only appends, the first row or the first constraint, or lets null pass as SQL does.
schema: {id: int, low: int, high: int}
properties:
  delta.constraints.positive: id > 0
  delta.constraints.ordered: low <= high
versions: latest
commits:
  - append: [[1, 5, 5]]
    expect: {rows: [[1, 5, 5]], protocol: {reader: 1, writer: 3}}
    refuses:
      - append: [[2, 1, 2], [0, 1, 2]]
      - append: [[2, 3, 2]]
      - append: [[2, null, 2]]
      - update: {set: {low: 6}}
      - merge: {key: [id], rows: [[1, 6, 5]]}
      - merge: {key: [id], rows: [[-1, 1, 2]]}
      - overwrite: [[0, 1, 2]]
