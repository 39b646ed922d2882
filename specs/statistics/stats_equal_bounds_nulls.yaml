# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Equal bounds do not make a column constant, since they say nothing of its nulls.
covers: [stats.tight]
# Catches a reader that fills a column from its bounds instead of reading it.
schema: {id: int, n: int}
versions: latest
commits:
  - append: [[1, 7], [2, null]]
    expect: {log: [{action: add, has: {stats.minValues.n: 7, stats.maxValues.n: 7}}]}
reads:
  - {name: alone, columns: [n], expect: {rows: [[7], [null]]}}
