# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed comes from the commits themselves, not from a checkpoint or compaction that covers them.
covers: [cdc.exclusive, cdc.fallback, ckpt.excluded, compact.optional, text.compaction]
# Catches a reader that lists the log for the feed as it does for a read of the table.
matrix:
  upkeep:
    - {name: checkpoint, steps: [checkpoint]}
    - {name: compaction, steps: [{compact_log: {from: 1}}]}
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1, 2]
  - delete: id = 1
  - append: [3]
    then: "{{ upkeep.steps }}"
  - append: [4]
reads:
  - name: across
    changes: {from: 1}
    expect: {rows: [[1, delete, 1, 2024-01-01T00:00:01Z], [3, insert, 2, 2024-01-01T00:00:02Z], [4, insert, 3, 2024-01-01T00:00:03Z]]}
