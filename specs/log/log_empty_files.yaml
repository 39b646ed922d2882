# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A data file with no rows adds none and hides none.
covers: [add.required, stats.num-records]
# Catches a reader that stops at the first empty batch, or fails on a file with no row group.
matrix:
  stats: [full, none]
schema:
  id: long
write: {stats: "{{ stats }}"}
commits:
  - append: {files: [[], [1], [], [2], []]}
    expect: {rows: [1, 2], files: 5}
reads:
  - {name: filtered, where: id >= 2, expect: {rows: [2]}}
versions: latest
