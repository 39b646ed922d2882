# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The order of commits decides which `txn` counts, and `lastUpdated` is optional.
covers: [txn.fields, replay.txn]
# Catches a reader that orders by `lastUpdated`, or needs it.
schema:
  id: long
commits:
  - append: [1]
    actions: [{txn: {appId: clock, version: 1, lastUpdated: 4102444800000}}]
  - empty:
    actions: [{txn: {appId: clock, version: 2, lastUpdated: 1}}, {txn: {appId: bare, version: 5}}]
    expect: {rows: [1]}
versions: latest
