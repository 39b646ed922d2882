# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed's times are the files' until in-commit timestamps are enabled, and the commits' own from then on.
covers: [cdc.extra-columns, ict.read, ict.enablement, ict.time-travel]
# Catches a reader that always takes the file's time, or is one version late in changing over.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - {append: [0], at: 2024-03-01T00:00:00Z}
  - alter: {set_properties: {delta.enableInCommitTimestamps: true}}
    at: 2024-03-02T00:00:00Z
    file_time: 2025-01-03T00:00:00Z
  - {append: [2, 3], at: 2024-03-03T00:00:00.123Z, file_time: 2025-01-02T00:00:00Z}
  - {delete: id = 2, at: 2024-03-04T00:00:00Z, file_time: 2025-01-01T00:00:00Z}
reads:
  - name: across
    changes: {from: 0, to: 2}
    expect: {rows: [[0, insert, 0, 2024-03-01T00:00:00Z], [2, insert, 2, 2024-03-03T00:00:00.123Z], [3, insert, 2, 2024-03-03T00:00:00.123Z]]}
  - {name: change_file, changes: {from: 3}, expect: {rows: [[2, delete, 3, 2024-03-04T00:00:00Z]]}}
  - {name: by_time, changes: {from_timestamp: 2024-03-03T12:00:00Z}, expect: {rows: [[2, delete, 3, 2024-03-04T00:00:00Z]]}}
