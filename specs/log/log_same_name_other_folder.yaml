# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Files are told apart by their whole path.
covers: [file.key]
# Catches a reader that keys files by their last segment, or matches a remove by prefix or suffix.
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
  - delete: id = 1
    expect: {rows: [2, 3]}
tamper:
  - {copy: {data: 0, index: 0}, to: a/part.parquet}
  - {copy: {data: 0, index: 1}, to: b/a/part.parquet}
  - {copy: {data: 0, index: 2}, to: a/part.parquet.parquet}
  - {edit: {commit: 0}, action: add, index: 0, set: {path: a/part.parquet}}
  - {edit: {commit: 0}, action: add, index: 1, set: {path: b/a/part.parquet}}
  - {edit: {commit: 0}, action: add, index: 2, set: {path: a/part.parquet.parquet}}
  - {edit: {commit: 1}, action: remove, set: {path: a/part.parquet}}
versions: latest
