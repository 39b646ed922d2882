# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Truncation removes every file in a commit, and leaves the table and its history.
covers: [replay.files, file.key, data.immutable]
tags: [writer]
source: https://github.com/ClickHouse/ClickHouse/issues/86604
# Catches a writer that deletes the files themselves, makes a new table, misses the null partition, or removes
# a file without naming its deletion vector, so that it stays.
matrix:
  kind:
    - {name: plain, by: [], properties: {}}
    - {name: partitions, by: [part], properties: {delta.enableChangeDataFeed: true}}
    - {name: vectors, by: [], properties: {delta.enableDeletionVectors: true}}
schema: id INT, part STRING
partition_by: "{{ kind.by }}"
properties: "{{ kind.properties }}"
versions: latest
commits:
  - append: [[1, a], [2, a], [3, null]]
  - delete: id = 1
  - sql: TRUNCATE TABLE t
    expect: {count: 0, files: 0}
  - append: [[4, a]]
    expect: {rows: [[4, a]]}
