# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses a value that is of the right kind for its column, but does not fit it.
covers: [data.types, schema.array, schema.map]
tags: [writer]
# Catches a writer that stores null for a decimal that overflows, or checks `not null` only outside arrays and
# maps.
schema:
  price: decimal(4,2)
  list: array<int not null>
  pairs: map<int, int not null>
versions: latest
commits:
  - append: [[99.99, [1], {1: 2}]]
    expect: {rows: [[99.99, [1], {1: 2}]]}
    refuses:
      - append: {columns: "price decimal(9,2)", rows: [100.00]}
      - append: [{list: [null]}]
      - append: [{pairs: {1: null}}]
