# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Of three files whose names are each other's encodings, a path names the one that is decoded once.
covers: [path.uri]
# The decoys hold a deleted row.
# Catches a reader that tries the path undecoded or decoded twice, and keeps whichever file exists.
schema:
  id: long
commits:
  - append: [1]
  - overwrite: [2]
    expect: {rows: [2]}
tamper:
  - {copy: {data: 0}, to: "a%2520b.parquet"}
  - {copy: {data: 1}, to: "a%20b.parquet"}
  - {copy: {data: 0}, to: "a b.parquet"}
  - {edit: {commit: 1}, action: add, set: {path: "a%2520b.parquet"}}
versions: latest
