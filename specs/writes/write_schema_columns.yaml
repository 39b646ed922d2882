# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A write that merges schemas adds its new columns at the end, and keeps those that it lacks.
covers: [meta.replace, data.missing-column, invariant.enforce]
tags: [writer]
# Catches a writer that takes the rows' schema for the table's, and so drops `name`, moves `id` or loses its
# `not null`. Also catches one that leaves a new column `not null`, which the old rows would break.
schema: {id: int not null, name: string, part: string}
partition_by: [part]
versions: latest
commits:
  - append: [[1, a, x]]
  - append: {columns: "age int not null, part string, id int", rows: [[40, y, 2]], merge_schema: true}
    expect: {rows: [[1, a, x, null], [2, null, y, 40]]}
    refuses:
      - append: {columns: "id int, part string, city string", rows: [[null, y, Oslo]], merge_schema: true}
  - overwrite:
      where: part = 'y'
      columns: id int, part string, city string
      rows: [[3, y, Lima]]
      merge_schema: true
    expect: {rows: [[1, a, x, null, null], [3, null, y, null, Lima]]}
