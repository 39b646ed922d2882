# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `NOT NULL` field whose bounds are equal is still null where its struct is.
covers: [schema.field, stats.fields]
# Catches a reader that takes such a field for a constant, and so passes every row of the file.
schema: {id: int, s: struct<a int not null>}
versions: latest
commits:
  - append: [[1, null], [2, {a: 4}]]
reads:
  - {name: equal, where: s.a = 4, expect: {rows: [[2, {a: 4}]]}}
