# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge matches on all its key columns, never on null, and updates every table row that matches.
covers: [replay.files]
tags: [writer]
# Catches a writer that matches nulls, joins on one column, or takes equal table rows for an ambiguous match.
schema: {a: int, b: string, n: int}
versions: latest
commits:
  - append: [[1, x, 0], [1, x, 0], [1, y, 0], [null, x, 0]]
  - merge: {key: [a, b], rows: [[1, x, 1], [null, x, 2], [2, y, 3], [2, y, 3]]}
    expect:
      rows: [[1, x, 1], [1, x, 1], [1, y, 0], [null, x, 0], [null, x, 2], [2, y, 3], [2, y, 3]]
