# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Restoring, altering and checkpointing a table at reader 1 and writer 2 gives it no feature lists.
covers: [protocol.reader-list, protocol.writer-list, ckpt.feature-lists]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/3354
# Catches a writer that writes empty lists where there must be none.
schema:
  id: long
commits:
  - append: [1]
  - overwrite: [2]
  - restore: 0
  - alter: {set_properties: {delta.appendOnly: true}}
    then: [checkpoint, clean_log]
    expect: {rows: [1], protocol: {reader: 1, writer: 2, features: []}}
versions: latest
