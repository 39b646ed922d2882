# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `remove` of a file that was never added, or is removed already, changes nothing.
covers: [replay.files]
# Catches a reader that fails on it, or counts adds against removes.
schema:
  id: long
commits:
  - append: [1]
    actions: [{remove: {path: never.parquet, dataChange: true}}]
  - append: [2]
    actions: [{remove: {path: never.parquet, dataChange: true}}]
    expect: {rows: [1, 2]}
versions: latest
