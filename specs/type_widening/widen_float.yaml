# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An older file's float becomes the double with exactly its value.
covers: [widen.numeric, widen.read]
# Catches a reader that converts through decimal text, or loses the special values.
schema: {x: float}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [0.1, 3.4028235e38, 1.4e-45, -0.0, NaN, -Infinity, null]
  - alter: {change_type: {x: double}}
  - append: [0.1]
    expect:
      rows: [0.10000000149011612, 3.4028234663852886e38, 1.401298464324817e-45, -0.0, NaN, -Infinity, null, 0.1]
