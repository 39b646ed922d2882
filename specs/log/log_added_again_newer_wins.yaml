# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: When a file is added again, the newer statistics replace the older.
covers: [file.re-add, replay.files]
# The first `add` has wrong statistics, which the second puts right.
# Catches a reader that keeps the first `add` of a file.
schema:
  id: long
commits:
  - append: [1, 2, 3]
  - analyze:
tamper:
  - {edit: {commit: 0}, action: add, set: {stats.maxValues.id: 1}}
diagnostics: [8102]
reads:
  - {name: above_old_bound, where: id = 3, expect: {rows: [3]}}
versions: latest
