# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An `inCommitTimestamp` means nothing in a table that has not enabled the feature.
covers: [ict.read, commitinfo.free-form]
# Catches a reader that uses the field wherever it finds it.
schema: {id: int}
versions: latest
commits:
  - {append: [0], at: "2024-01-01T00:00:00Z"}
  - {append: [1], at: "2024-01-03T00:00:00Z", expect: {rows: [0, 1]}}
tamper:
  - {edit: {commit: 1}, action: commitInfo, set: {inCommitTimestamp: 1704067200001}}
reads: # The protocol only advises which clock to use.
  - {name: between, timestamp: "2024-01-02T00:00:00Z", level: should, expect: {rows: [0]}}
