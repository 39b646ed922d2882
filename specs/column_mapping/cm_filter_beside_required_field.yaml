# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A filter on a mapped struct's field is answered when another of its fields is `NOT NULL`.
covers: [cm.read-name, schema.field, stats.fields]
# Catches a reader that gives a struct's statistics the nullability of its data, or fills in only the filtered field.
schema: {s: "struct<a int not null, t timestamp>"}
properties: {delta.columnMapping.mode: name}
versions: latest
commits:
  - append: [[{a: 1, t: 2024-01-04T00:00:00Z}]]
  - append: [[{a: 2, t: 2024-01-05T00:00:00Z}]]
reads:
  - name: later
    where: s.t > TIMESTAMP '2024-01-04 00:00:00+00:00'
    expect: {rows: [[{a: 2, t: 2024-01-05T00:00:00Z}]]}
