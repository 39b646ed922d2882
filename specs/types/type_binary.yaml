# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns binary values as bytes, whether or not they are text.
covers: [schema.primitives, parquet.simple]
tags: [writer]
# Catches a reader that decodes them as UTF-8, strips zero bytes, or takes the empty value for null.
schema: {id: int, b: binary}
versions: latest
commits:
  - append: &rows [[1, ""], [2, null], [3, {hex: "00"}], [4, {hex: "610000"}], [5, {hex: "fffe80"}], [6, {hex: "eda080"}], [7, é]]
    expect: {rows: *rows}
reads:
  - {name: high, where: "b > X'7f'", expect: {count: 3, all: id >= 5}}
