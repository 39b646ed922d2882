# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A commit that has one `txn` twice is malformed, and is refused or read as if it had it once.
covers: [log.one-txn, replay.txn]
# Catches a reader that crashes on the second, or stops there and so keeps the version from before.
may_refuse: true # The protocol forbids a writer to do this.
schema: {id: int}
versions: latest
commits:
  - {append: [1], txn: {app: loader, version: 1}}
  - append: [2]
    actions: [&batch {txn: {appId: loader, version: 2}}, *batch]
    expect: {rows: [1, 2], log: [{action: txn, count: 2}]}
diagnostics: [2301]
