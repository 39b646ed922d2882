# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A mapped list of plain values is read, though its element has no id or physical name.
covers: [cm.annotate, cm.read-name]
# Catches a reader that drops every Parquet field without an id.
schema: {list: array<int>}
properties: {delta.columnMapping.mode: name}
versions: latest
commits:
  - append: &rows [[[2, 3]]]
    expect: {rows: *rows}
