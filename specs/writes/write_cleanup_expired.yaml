# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Clean-up keeps the expired commits that a version within the retention is made from.
covers: [cleanup.cutoff, cleanup.checkpoint, cleanup.keep]
tags: [writer]
source: https://github.com/delta-io/delta/pull/4146
# Versions 0 to 2 have expired, and the later ones have not. Version 3 has no checkpoint, so it needs the
# expired commits back to the one before, if there is one. Catches a writer that deletes every expired commit,
# or everything before its newest checkpoint. dat's own `clean_log` takes no heed of age.
matrix:
  expired: [{name: with_checkpoint, upkeep: [checkpoint]}, {name: without_checkpoint, upkeep: []}]
schema: {id: int}
properties: {delta.logRetentionDuration: interval 30 days}
versions: latest
commits:
  - append: [0]
  - {append: [1], then: "{{ expired.upkeep }}"}
  - append: [2]
  - {append: [3], at: 2100-01-01T00:00:00Z}
  - append: [4]
    then: [checkpoint, clean_log]
    expect: {rows: [0, 1, 2, 3, 4]}
