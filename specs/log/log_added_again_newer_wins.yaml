# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: When a file is added again, the newer statistics replace the older.
covers: [file.re-add, replay.files]
# The first `add` has wrong statistics, which the second puts right or leaves out.
# Catches a reader that keeps the first `add` of a file, or keeps its statistics when the second has none.
matrix:
  stats: [full, none]
schema:
  id: long
commits:
  - append: [1, 2, 3]
  - analyze:
    expect: {rows: [1, 2, 3]}
tamper:
  - {edit: {commit: 0}, action: add, set: {stats.maxValues.id: 1}}
  - {edit: {commit: 1}, action: add, unset: [stats], when: "{{ stats == 'none' }}"}
diagnostics: [8102]
reads:
  - {name: above_old_bound, where: id = 3, expect: {rows: [3]}}
versions: latest
