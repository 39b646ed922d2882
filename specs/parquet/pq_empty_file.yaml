# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader passes over a data file without rows and goes on to the next.
covers: [stats.num-records, replay.files]
# Catches a reader that fails on a file without row groups, or takes it for the end of the scan.
matrix:
  stats: [full, none]
schema: {id: int}
write: {stats: "{{ stats }}"}
versions: latest
commits:
  - append:
      files: [[], [1], [], [2], []]
    expect: {rows: [1, 2], files: 5}
reads:
  - {name: present, where: id IS NOT NULL, expect: {rows: [1, 2]}}
