# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Without in-commit timestamps, a commit's time is its file's modification time.
covers: [ict.read, commitinfo.free-form, feature.active]
# The feature is listed but not enabled.
# Catches a reader that believes `commitInfo.timestamp`, or an `inCommitTimestamp` that is not in force.
schema:
  id: long
features: [inCommitTimestamp]
commits:
  - {append: [0], at: "2024-01-01T00:00:00Z"}
  - {append: [1], at: "2024-01-03T00:00:00Z"}
tamper:
  - {edit: {commit: 1}, action: commitInfo, set: {timestamp: 1704067200001, inCommitTimestamp: 1704067200001}}
reads:
  # The protocol only advises which clock to use.
  - {name: between, timestamp: "2024-01-02T00:00:00Z", level: should, expect: {rows: [0]}}
versions: latest
