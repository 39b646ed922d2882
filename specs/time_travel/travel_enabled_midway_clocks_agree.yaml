# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table whose early commits have no in-commit timestamp can be travelled on both sides of the change.
covers: [ict.read, ict.time-travel, ict.enablement, ict.after-mtime]
# Catches a reader that needs the field in every commit, or searches only from the enabling version on.
schema:
  id: long
commits:
  - {append: [0], at: "2024-01-01T00:00:00Z"}
  - {append: [1], at: "2024-01-03T00:00:00Z"}
  - alter: {set_properties: {delta.enableInCommitTimestamps: true}, add_columns: {note: string}}
    at: "2024-01-05T00:00:00Z"
  - {append: [[3, d]], at: "2024-01-07T00:00:00Z"}
reads:
  - {name: early, timestamp: "2024-01-02T00:00:00Z", expect: {rows: [0]}}
  - {name: just_before, timestamp: "2024-01-04T23:59:59.999Z", expect: {rows: [0, 1]}}
  - {name: enabling, timestamp: "2024-01-05T00:00:00Z", expect: {rows: [[0, null], [1, null]]}}
versions: latest
