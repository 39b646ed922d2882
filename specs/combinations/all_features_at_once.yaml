# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Mapping, vectors, widening, row tracking, the feed and in-commit timestamps work together, past a checkpoint.
covers: [cm.stable, cm.log-names, dv.apply, widen.read, widen.date, rt.read-id, rt.read-version, cdc.exclusive, ict.read, ckpt.physical-names]
# Catches a reader that has each feature and applies them in the wrong order.
matrix:
  mode: [name, id]
schema: {id: int, day: date, s: struct<n short>, part: int}
partition_by: [part]
properties:
  delta.columnMapping.mode: "{{ mode }}"
  delta.enableDeletionVectors: true
  delta.enableTypeWidening: true
  delta.enableRowTracking: true
  delta.enableChangeDataFeed: true
  delta.enableInCommitTimestamps: true
  delta.checkpoint.writeStatsAsStruct: true
versions: latest
commits:
  - append: [[1, 2024-01-01, [-1], 7], [2, 2024-01-02, [-2], 7], [3, 2024-01-03, [-3], 7]]
  - delete: id = 1
  - alter: {change_type: {day: timestamp_ntz, s.n: long, part: long}, rename_columns: {day: at, part: zone}}
    then: [checkpoint, clean_log]
  - append: [[4, "2024-01-04 12:00:00", [4294967296], 8]]
  - update: {set: {zone: 8}, where: id = 2}
    file_time: 2025-06-01T00:00:00Z
    expect:
      rows: [[2, "2024-01-02 00:00:00", [-2], 8], [3, "2024-01-03 00:00:00", [-3], 7], [4, "2024-01-04 12:00:00", [4294967296], 8]]
reads:
  - {name: filtered, where: s.n < 0 AND zone = 7, columns: [id], expect: {rows: [3]}}
  - {name: ids, columns: [id, _metadata.row_id, _metadata.row_commit_version], expect: {rows: [[2, 1, 4], [3, 2, 0], [4, 3, 3]]}}
  - name: the_update
    changes: {from: 4}
    expect:
      rows:
        - [2, "2024-01-02 00:00:00", [-2], 7, update_preimage, 4, 2024-01-01T00:00:04Z]
        - [2, "2024-01-02 00:00:00", [-2], 8, update_postimage, 4, 2024-01-01T00:00:04Z]
