# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Travel by time goes by the commits, also where a compaction covers them.
covers: [compact.optional, ict.read]
# Catches a reader that looks for times only among the commits that no compaction replaces.
schema:
  id: long
commits:
  - append: [0]
  - append: [1]
    then: [compact_log]
reads:
  - {name: first, timestamp: 2024-01-01T00:00:00.500Z, expect: {rows: [0]}}
versions: latest
