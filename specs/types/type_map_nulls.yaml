# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader tells a null map from an empty one, and keeps entries whose value is null.
covers: [schema.map, parquet.nested]
tags: [writer]
# Catches a reader that makes a null map empty, as ClickHouse does, drops null values, or folds the case of keys.
schema: {id: int, m: "map<string, int>", mm: "map<string, map<string, string>>"}
versions: latest
commits:
  - append: &rows
      - [1, null, null]
      - [2, {}, {}]
      - [3, {k: null}, {k: null}]
      - [4, {"": 0, k: 1, K: 2}, {k: {}}]
      - [5, {z: 1, a: null}, {k: {k: null, j: v}, j: null}]
    expect: {rows: *rows}
reads:
  - {name: later_rows, where: id > 3, expect: {count: 2}}
