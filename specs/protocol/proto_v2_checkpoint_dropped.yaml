# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Once `v2Checkpoint` is dropped, a classic checkpoint follows the v2 ones.
covers: [replay.latest-wins, ckpt.choose, text.feature-removal]
# Catches a reader that prefers a v2 checkpoint to a newer classic one's protocol.
schema:
  id: long
properties:
  delta.checkpointPolicy: v2
commits:
  - append: [1]
    then: [checkpoint]
  - alter: {drop_features: [v2Checkpoint]}
  - append: [2]
    expect: {rows: [1, 2], protocol: {features: []}}
versions: latest
