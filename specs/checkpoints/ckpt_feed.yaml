# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The changes of a checkpointed version come from its commit, not from the checkpoint.
covers: ["{{ kind.rule }}", ckpt.excluded, cleanup.keep, cdc.exclusive]
# Catches a reader that reports the checkpoint's files as inserts, or starts the feed after the checkpoint.
matrix:
  kind: {checkpoint_forms: [classic, json_sidecars]}
schema: {id: long, n: int}
properties:
  delta.enableChangeDataFeed: true
commits:
  - append: [[1, 0], [2, 0]]
  - update: {set: {n: 1}, where: id = 2}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - append: [[3, 0]]
reads:
  - name: from_checkpoint
    changes: {from: 1}
    expect: {count: 3, none: id = 1, exactly: {count: 2, where: _commit_version = 1}}
versions: latest
