# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns dates from year 1 to year 9999 in the proleptic Gregorian calendar.
covers: [schema.primitives, parquet.ints]
tags: [writer]
# Catches a reader that reads days unsigned or in 16 bits, goes through nanoseconds, or shifts to the Julian calendar.
schema: {d: date}
versions: latest
commits:
  - append: &rows [0001-01-01, 1582-10-10, 1899-12-31, 1969-12-31, 1970-01-01, 2000-02-29, 2149-06-07, 2262-04-12, 9999-12-31, null]
    expect: {rows: *rows}
reads:
  - {name: before_1970, where: "d < DATE '1970-01-01'", expect: {count: 4}}
