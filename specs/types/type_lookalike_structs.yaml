# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns a struct as a struct, though its fields are named like those of a list, map or variant.
covers: [schema.struct, parquet.nested]
# Catches a reader that recognises these types by their fields' names and not by the schema.
schema:
  items: struct<list struct<element int>>
  pairs: struct<key_value struct<key string, value int>>
  blob: struct<value binary, metadata binary>
  tuples: array<struct<array int>>
versions: latest
commits:
  - append: &rows [[[[1]], [[k, 2]], [{hex: ff}, {hex: fe}], [[3], [4]]]]
    expect: {rows: *rows}
