# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A binary partition value may hold zero bytes.
covers: [partition.binary]
# Catches a reader that passes the value through a C string.
schema: {id: int, p: binary}
partition_by: [p]
write: {paths: flat}
versions: latest
commits:
  - append: &rows [[1, {hex: "610062"}], [2, {hex: "00"}], [3, {hex: "61"}]]
    expect: {rows: *rows}
