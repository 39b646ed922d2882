# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A multi-part checkpoint, which `v2Checkpoint` forbids, is refused or read rightly.
covers: [ckpt.multi.forbidden, ckpt.multi.name]
# Catches a reader that takes the part for a v2 checkpoint, finds no sidecar in it, and returns no rows.
may_refuse: true # The protocol forbids a writer to do this.
schema: {id: int}
features: [v2Checkpoint]
versions: latest
commits:
  - append: [1]
  - append: [2]
    then: [{checkpoint: {format: classic, last_checkpoint: unchanged}}]
    expect: {rows: [1, 2]}
tamper:
  - {copy: {checkpoint: 1}, to: _delta_log/00000000000000000001.checkpoint.0000000001.0000000001.parquet}
  - remove: _delta_log/00000000000000000001.checkpoint.parquet
diagnostics: [5104]
