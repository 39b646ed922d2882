# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A data file is Parquet whatever its name ends with, and may lie at any depth.
covers: [path.uri, meta.format, data.location]
# Catches a reader that picks files, format or codec by extension, or takes a path that starts with `file` for absolute.
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
    expect: {rows: [1, 2, 3]}
tamper:
  - {copy: {data: 0, index: 0}, to: file/s3/a/b/c/d/data}
  - {copy: {data: 0, index: 1}, to: a..b.gz}
  - {copy: {data: 0, index: 2}, to: 00000000000000000001.json}
  - {edit: {commit: 0}, action: add, index: 0, set: {path: file/s3/a/b/c/d/data}}
  - {edit: {commit: 0}, action: add, index: 1, set: {path: a..b.gz}}
  - {edit: {commit: 0}, action: add, index: 2, set: {path: 00000000000000000001.json}}
versions: latest
