# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns no rows and the whole schema for a partitioned table without files.
covers: [meta.fields, replay.files]
source: https://github.com/pola-rs/polars/issues/19854
# Catches a reader that learns the partition columns, or their types, from the first file.
matrix:
  history: [created, emptied]
schema: {day: date, id: int, city: string}
partition_by: [day, city]
versions: latest
commits:
  - create:
  - append: [[2024-01-01, 1, Oslo]]
    when: "{{ history == 'emptied' }}"
  - delete: id = 1
    when: "{{ history == 'emptied' }}"
    expect: {files: 0}
reads:
  - {name: filtered, where: city = 'Oslo', expect: {count: 0}}
