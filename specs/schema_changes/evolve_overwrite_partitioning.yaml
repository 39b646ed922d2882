# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader uses each version's own partition columns after an overwrite changes them.
covers: [meta.replace, data.partition-from-log, data.partition-complete]
tags: [writer]
source: https://github.com/lakehq/sail/issues/1875
# Catches a reader that keeps the first or the latest `partitionColumns` for all versions, and a writer that
# changes the files or the metadata but not both.
matrix:
  change:
    - {name: other, before: [a], after: [b]}
    - {name: added, before: [], after: [a, b]}
    - {name: removed, before: [a, b], after: []}
schema: {id: int, a: int, b: int}
partition_by: "{{ change.before }}"
versions: [0]
commits:
  - append: [[1, 10, 20], [2, 20, 10]]
  - overwrite:
      partition_by: "{{ change.after }}"
      rows: [[3, 10, 20], [4, 20, 10]]
    expect:
      rows: [[3, 10, 20], [4, 20, 10]]
      log: [{action: metaData, has: {partitionColumns: "{{ change.after }}"}}]
reads:
  - {name: now, where: a = 10 AND b = 20, expect: {rows: [[3, 10, 20]]}}
  - {name: before, version: 0, where: a = 10 AND b = 20, expect: {rows: [[1, 10, 20]]}}
