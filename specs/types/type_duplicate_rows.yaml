# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns identical rows, and rows that are null throughout, as often as they were written.
covers: [replay.files, schema.field]
tags: [writer]
# Catches a reader that merges equal rows or files of equal size and statistics, or drops a row without values.
schema: {a: int, b: string}
versions: latest
commits:
  - append:
      files: [[[1, x], [1, x]], [[1, x], [1, x]], [{}, {}]]
    expect:
      files: 3
      rows: [[1, x], [1, x], [1, x], [1, x], [null, null], [null, null]]
