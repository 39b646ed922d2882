# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader ignores the bounds of a column that is null in every row.
covers: [stats.all-null]
# Catches a reader that fills a column from equal bounds, or takes bounds as proof of a value.
schema: {id: int, v: int}
versions: latest
commits:
  - append: [[1, null], [2, null]]
  - append: [[3, 5]]
tamper:
  - {edit: {commit: 0}, action: add, set: {stats.minValues.v: 5, stats.maxValues.v: 5}}
reads:
  - {name: equal, where: v = 5, expect: {rows: [[3, 5]]}}
  - {name: missing, where: v IS NULL, expect: {rows: [[1, null], [2, null]]}}
