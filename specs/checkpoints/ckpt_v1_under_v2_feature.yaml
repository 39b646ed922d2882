# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table with `v2Checkpoint` may still have a checkpoint in the V1 layout.
covers: [ckpt.classic, ckpt.v1, ckpt.v2.feature, feature.active]
# Catches a reader that demands `checkpointMetadata` or a `sidecar` column once the feature is listed.
schema:
  id: long
features: [v2Checkpoint]
commits:
  - append: [1]
  - append: [2]
    then: [{checkpoint: {format: classic}}, clean_log]
    expect: {rows: [1, 2], protocol: {reader: 3, writer: 7}}
versions: latest
