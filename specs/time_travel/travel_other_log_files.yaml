# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Only commit files give versions their times.
covers: [ict.read, log.name, compact.optional]
# Catches a reader that dates version 0 by the compaction whose name starts with it, or counts checkpoints and checksums.
schema:
  id: long
commits:
  - {append: [0], at: "2024-01-01T00:00:00Z", then: [checksum, checkpoint]}
  - {append: [1], at: "2024-01-03T00:00:00Z", then: [checksum]}
  - {append: [2], at: "2024-01-05T00:00:00Z", then: [compact_log]}
reads:
  - {name: first, timestamp: "2024-01-02T00:00:00Z", expect: {rows: [0]}}
  - {name: second, timestamp: "2024-01-04T00:00:00Z", expect: {rows: [0, 1]}}
versions: latest
