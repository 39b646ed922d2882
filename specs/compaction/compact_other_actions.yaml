# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A compaction file carries the metadata, protocol, transactions and domains of its range.
covers: [compact.content, replay.latest-wins, replay.txn, replay.domain, text.compaction]
# Catches a reader that takes only file actions from it, or ignores its tombstone of an earlier domain.
schema:
  id: long
commits:
  - append: [1]
    txn: {app: loader, version: 9}
    domains: {gone: one, changed: one}
  - alter: {add_columns: {at: timestamp_ntz}}
    domains: {gone: null, changed: two}
  - append: [[2, "2024-01-01 00:00:00"]]
    txn: {app: loader, version: 4}
    then: [{compact_log: {from: 1}}]
    expect: {rows: [[1, null], [2, "2024-01-01 00:00:00"]], protocol: {reader: 3}}
versions: latest
