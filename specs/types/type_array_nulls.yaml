# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader tells a null array from an empty one and from one that holds null, and keeps the order.
covers: [schema.array, parquet.nested]
tags: [writer]
# Catches a reader that makes a null array empty, as ClickHouse does, or drops null or repeated elements.
schema: {id: int, a: array<int>, aa: array<array<string>>}
versions: latest
commits:
  - append: &rows
      - [1, null, null]
      - [2, [], []]
      - [3, [null], [null]]
      - [4, [3, null, 1, 3], [[]]]
      - [5, [0], [[null], [], null, [b, "", a]]]
    expect: {rows: *rows}
reads:
  - {name: later_rows, where: id > 3, expect: {count: 2, contains: [{a: [3, null, 1, 3]}]}}
