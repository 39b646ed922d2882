# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge numbers and computes the rows that it inserts, and no update sets such a column freely.
covers: [identity.values, identity.mark, generated.enforce]
tags: [writer]
# Catches a writer whose merge leaves the high water mark behind, so that the append repeats an id.
schema:
  id: {type: long, identity: {start: 1, step: 1}}
  n: int
  twice: {type: int, generated: n * 2}
versions: latest
commits:
  - append: [{n: 1}]
  - merge:
      columns: n INT
      rows: [2]
      key: [n]
      when_matched: ignore
      when_not_matched: [{set: {n: source.n}}]
  - append: [{n: 3}]
    expect: {rows: [[1, 1, 2], [2, 2, 4], [3, 3, 6]]}
    refuses:
      - update: {values: {twice: 5}, where: n = 1}
      - update: {values: {id: 2}, where: n = 1}
