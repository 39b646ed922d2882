# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses a null in a `not null` column or field, and accepts a null struct around one.
covers: [schema.field, invariant.enforce]
tags: [writer]
# Catches a writer that checks only top-level data columns, or takes a null struct's field for a null.
schema: {id: int not null, s: struct<n int not null>, part: string not null}
partition_by: [part]
versions: latest
commits:
  - append: [[1, [1], x], [2, null, x]]
    expect: {rows: [[1, [1], x], [2, null, x]]}
    refuses:
      - append: [[null, [1], x]]
      - append: [[3, [null], x]]
      - append: [[3, [1], null]]
      - update: {set: {id: null}, where: id = 1}
