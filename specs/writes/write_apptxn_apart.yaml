# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each application counts its own batches, and a batch without rows counts too.
covers: [txn.fields, replay.txn]
tags: [writer]
# Catches a writer that skips a batch because another application is further on, or does not record an
# empty one.
schema: {id: int}
versions: latest
commits:
  - append: [1]
  - {append: [2], txn: {app: ahead, version: 9}}
  - {append: [3], txn: {app: behind, version: 1}}
  - append: []
    txn: {app: behind, version: 2}
    expect: {rows: [1, 2, 3], log: [{action: txn, has: {appId: behind, version: 2}}]}
