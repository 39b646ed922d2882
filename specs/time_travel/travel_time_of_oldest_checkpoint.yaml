# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Travel by time reaches the checkpoint at which a cleaned log starts.
covers: [ict.read, ckpt.choose]
# Catches a reader that looks for the times of commits that are gone.
schema: {id: int}
versions: latest
commits:
  - append: [0]
  - append: [1]
  - append: [2]
    then: [checkpoint, clean_log]
reads:
  - {name: at_it, timestamp: 2024-01-01T00:00:02Z, expect: {rows: [0, 1, 2]}}
