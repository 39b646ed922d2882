# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns the table's own columns where they share a name with something of a reader's.
covers: [schema.field, cm.read-none]
# Catches a reader that hides or overwrites a column named like its own helpers or like a field of `add`,
# or takes structs for Parquet's lists and maps, or for a variant, by their fields' names.
schema:
  path: string
  size: long
  filename: string
  file_row_number: long
  _metadata: struct<row_index long>
  _change_type: string
  list: struct<list struct<element int>>
  pairs: struct<key_value struct<key string, value int>>
  blob: struct<value binary, metadata binary>
versions: latest
commits:
  - append: &rows [[p, 7, f, 8, [9], mine, [[1]], [[k, 2]], [{hex: ff}, {hex: fe}]]]
    expect: {rows: *rows}
reads:
  - {name: own, where: size = 7 AND path = 'p', columns: [path, size, _change_type], expect: {rows: [[p, 7, mine]]}}
