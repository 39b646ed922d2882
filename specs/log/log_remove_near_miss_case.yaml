# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `remove` does not take away a file whose path differs in letter case.
covers: [file.key, replay.files]
# Catches a reader that folds the case of paths.
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2]
  - append: [3]
    actions: [{remove: {path: DATA.parquet, dataChange: true}}]
    expect: {rows: [1, 2, 3]}
tamper: # The first data file gets a name that the raw action can spell.
  - {copy: {data: 0}, to: data.parquet}
  - {edit: {commit: 0}, action: add, set: {path: data.parquet}}
