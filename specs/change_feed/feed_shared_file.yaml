# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: One file that is both a data file and a change file gives its rows once to the table and once to the feed.
covers: [cdc.shared-file, file.cdc-overlap, cdc.ignore-column, cdc.exclusive]
# Catches a reader that lets the cdc action hide the add of the same path, or reads the file twice for the feed.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
write: {change_files: always}
versions: latest
commits:
  - append: [1, 2]
    expect: {rows: [1, 2], log: [{action: cdc, count: 1}]}
tamper:
  - {copy: {change: 0}, to: both.parquet}
  - {edit: {commit: 0}, action: cdc, set: {path: both.parquet}}
  - {edit: {commit: 0}, action: add, set: {path: both.parquet}}
reads:
  - {name: all, changes: {from: 0}, expect: {count: 2, all: _change_type = 'insert'}}
