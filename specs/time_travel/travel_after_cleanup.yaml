# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: After clean-up, times find the versions that are left, and an earlier time is an error.
covers: [ict.read, cleanup.keep, replay.commit-info]
# Catches a reader that searches from version 0, takes a position in the listing for a version, or gives the oldest that it has.
matrix:
  clock: [file, in_commit]
schema:
  id: long
properties:
  delta.enableInCommitTimestamps: "{{ clock == 'in_commit' }}"
commits:
  - {append: [0], at: "2024-01-01T00:00:00Z"}
  - {append: [1], at: "2024-01-02T00:00:00Z"}
  - {append: [2], at: "2024-01-03T00:00:00Z", then: [checkpoint, clean_log]}
  - {append: [3], at: "2024-01-04T00:00:00Z"}
  - {append: [4], at: "2024-01-05T00:00:00Z", then: [checkpoint]}
reads:
  - {name: oldest, timestamp: "2024-01-03T12:00:00Z", expect: {rows: [0, 1, 2]}}
  - {name: between, timestamp: "2024-01-04T12:00:00Z", expect: {rows: [0, 1, 2, 3]}}
  - {name: cleaned, timestamp: "2024-01-02T12:00:00Z", expect: {error: DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION}}
versions: latest
