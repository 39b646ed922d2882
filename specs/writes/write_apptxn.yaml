# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An append records its batch, and a batch that its application has recorded is not written again.
covers: [txn.fields, replay.txn, ckpt.content]
tags: [writer]
# Catches a writer that takes version 0 for none, or another application's version for its own, or keeps a
# version in 32 bits. The checkpoint catches one that forgets a batch once its commit is gone.
schema: {id: int}
versions: latest
commits:
  - append: [1]
  - {append: [2], txn: {app: first, version: 0}}
  - {append: [3], txn: {app: second, version: 4294967296}, then: [checkpoint, clean_log]}
  - append: [4]
    txn: {app: first, version: 1}
    expect: {rows: [1, 2, 3, 4], log: [{action: txn, count: 1, has: {appId: first, version: 1}}]}
