# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader keeps both zeros apart as data, and a file bounded by either may hold the other.
covers: [stats.tight]
# Catches a reader that fills a column from bounds that compare equal, or skips +0.0 by a maximum of -0.0.
# Whether -0.0 equals 0.0 is up to the dialect, so that filter is `may`.
matrix:
  type: [float, double]
schema: {id: int, v: "{{ type }}"}
versions: latest
commits:
  - append:
      files: [[[1, -0.0], [2, 0.0]], [[3, -1], [4, -0.0]], [[5, 0.0], [6, 1]]]
    expect:
      rows: [[1, -0.0], [2, 0.0], [3, -1], [4, -0.0], [5, 0.0], [6, 1]]
reads:
  - {name: near_zero, where: v > -0.5 AND v < 0.5, expect: {count: 4, none: "id IN (3, 6)"}}
  - {name: zero, where: v = 0, expect: {count: 4, none: "id IN (3, 6)"}}
