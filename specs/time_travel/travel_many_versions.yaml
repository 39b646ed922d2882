# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A search by time finds the right one of many unevenly spaced commits.
covers: [ict.read, ict.monotonic]
# Catches a reader whose binary search is one off, or that estimates the version from the time.
schema:
  id: long
properties:
  delta.enableInCommitTimestamps: true
commits:
  - {append: [0], at: "2024-01-01T00:00:00Z"}
  - repeat:
      times: 11
      commits: [{overwrite: ["{{ n + 1 }}"], after: 1ms}]
  - {overwrite: [12], after: 300d}
reads:
  - {name: one, timestamp: "2024-01-01T00:00:00.001Z", expect: {rows: [1]}}
  - {name: six, timestamp: "2024-01-01T00:00:00.006Z", expect: {rows: [6]}}
  - {name: long_pause, timestamp: "2024-10-01T00:00:00Z", expect: {rows: [11]}}
versions: latest
