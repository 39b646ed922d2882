# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An overwrite finds a partition by value, however that is spelt, and its rows are in the feed.
covers: [partition.timestamp-local, cdc.exclusive, replay.files]
tags: [writer]
# Catches a writer that compares the log's text of a time with its own, or whose change files hold only the
# rows that it deletes.
schema: id INT, at TIMESTAMP
partition_by: [at]
properties: {delta.enableChangeDataFeed: true}
write: {timestamp_partitions: local}
versions: latest
commits:
  - append: [[1, 2024-01-01T00:00:00Z], [2, 2024-01-02T00:00:00Z], [3, 2024-01-02T00:00:00Z]]
  - overwrite: {dynamic: true, rows: [[4, 2024-01-01T00:00:00Z]]}
  - overwrite: {where: id = 2, rows: [[2, 2024-01-03T00:00:00Z]]}
    expect: {rows: [[4, 2024-01-01T00:00:00Z], [2, 2024-01-03T00:00:00Z], [3, 2024-01-02T00:00:00Z]]}
