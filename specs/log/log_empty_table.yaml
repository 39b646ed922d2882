# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table with no files has no rows and its whole schema, with or without a filter.
covers: [log.first-commit, meta.schema-string, replay.files]
source: https://github.com/pola-rs/polars/issues/19854
# Catches a reader that takes the schema from the first data file, or loses the partition columns without one.
matrix:
  layout:
    - {name: plain, by: []}
    - {name: partitioned, by: [day, city]}
  history: [created, emptied]
schema: {city: string, id: long, day: date, s: struct<a array<int>>}
partition_by: "{{ layout.by }}"
commits:
  - create:
  - append: [[Oslo, 1, 2024-01-01, null]]
    when: "{{ history == 'emptied' }}"
  - delete: id = 1
    when: "{{ history == 'emptied' }}"
reads:
  - {name: filtered, where: "city = 'Oslo'", columns: [id, city], expect: {count: 0}}
versions: latest
