# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `remove` matches an `add` whose path is another spelling of the same URI.
covers: [quirk.path-identity, file.key]
# Catches a reader that compares paths before it decodes them.
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
  - delete: id = 1
    expect: {rows: [2]}
tamper:
  - {copy: {data: 0}, to: a-b.parquet}
  - {edit: {commit: 0}, action: add, set: {path: a-b.parquet}}
  - {edit: {commit: 1}, action: remove, set: {path: a%2Db.parquet}}
level: may # The protocol defines no normal form for paths.
versions: latest
diagnostics: [2309]
