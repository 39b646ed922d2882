# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader answers every comparison on the edges of overlapping files.
covers: [stats.tight]
# Catches a reader that is off by one at any bound, or returns a kept file without filtering its rows.
schema: {v: int}
versions: latest
commits:
  - append:
      files: [[-1, null, 0], [0, 0], [0, 1]]
    expect: {count: 7, files: 3}
probes: [v]
