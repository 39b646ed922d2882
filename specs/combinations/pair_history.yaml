# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: One history of appends, a delete, an update and a compaction gives the same rows under each pair of features.
covers: [feature.active, protocol.fields, replay.files, dv.apply, cm.log-names]
tags: [writer]
# Catches a reader or writer whose path for one feature leaves out the other, such as vectors without mapping.
matrix: # Each table has one feature from each list.
  base:
    - {name: vectors, vectors: true, mode: none}
    - {name: name, vectors: false, mode: name}
    - {name: id, vectors: false, mode: id}
  other:
    - {name: feed, feed: true, tracking: false, timestamps: false}
    - {name: tracking, feed: false, tracking: true, timestamps: false}
    - {name: timestamps, feed: false, tracking: false, timestamps: true}
schema: {id: int, s: "struct<a int, b string>", part: string}
partition_by: [part]
properties:
  delta.enableDeletionVectors: "{{ base.vectors }}"
  delta.columnMapping.mode: "{{ base.mode }}"
  delta.enableChangeDataFeed: "{{ other.feed }}"
  delta.enableRowTracking: "{{ other.tracking }}"
  delta.enableInCommitTimestamps: "{{ other.timestamps }}"
versions: latest
commits:
  - append: [[1, [10, a], x], [2, [20, b], x], [3, [30, c], y], [4, [40, d], y], [5, null, y]]
  - delete: s.a IN (10, 30)
  - optimize: {where: part = 'x'}
  - update: {set: {part: "'x'"}, where: id = 5}
    expect: {rows: [[2, [20, b], x], [4, [40, d], y], [5, null, x]]}
reads:
  - {name: by_time, timestamp: 2024-01-01T00:00:01.500Z, where: s.a >= 30 AND part = 'y', expect: {rows: [[4, [40, d], y]]}}
