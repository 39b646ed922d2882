# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A column's bounds are not those of a cast of it.
covers: [stats.fields]
# Catches a reader that drops the cast and compares the constant with the column's own bounds.
schema: {id: int, t: timestamp_ntz}
versions: latest
commits:
  - append: [[1, 2024-01-01 12:00:00], [2, 2024-01-02 12:00:00]]
    expect: {count: 2}
reads:
  # Every dialect takes the day of a timestamp without a zone alike.
  - {name: first_day, where: "CAST(t AS DATE) = DATE '2024-01-01'", level: must, expect: {count: 1, all: id = 1}}
