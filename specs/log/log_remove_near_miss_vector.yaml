# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `remove` without a vector does not take away the same path with one.
covers: [file.key, replay.files]
# Catches a reader that lets a second remove of the file without its vector match.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2]
  - delete: id = 1
  - append: [3]
    actions: [{remove: {path: data.parquet, dataChange: true}}]
    expect: {rows: [2, 3]}
tamper: # The first data file gets a name that the raw action can spell.
  - {copy: {data: 0}, to: data.parquet}
  - {edit: {commit: 0}, action: add, set: {path: data.parquet}}
  - {edit: {commit: 1}, action: remove, set: {path: data.parquet}}
  - {edit: {commit: 1}, action: add, set: {path: data.parquet}}
