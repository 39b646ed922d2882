# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint keeps unexpired tombstones, through a second checkpoint too, so that vacuum finds the files.
covers: [ckpt.content, remove.tombstone, ckpt.remove-slim]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/3644
# Catches a writer that checkpoints only the live files, or loses the tombstones that came from an earlier checkpoint.
schema:
  id: long
commits:
  - append: [1]
  - append: [2]
  - optimize:
    then: [checkpoint]
    expect: {log: [{action: remove, count: 2}]}
  - append: [3]
    then: [checkpoint, clean_log, vacuum]
    expect: {rows: [1, 2, 3], files: 2}
versions: latest
