# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The feed from version 0 to 0 holds the first commit's rows as inserts.
covers: [cdc.fallback, cdc.extra-columns]
source: https://github.com/delta-io/delta-rs/issues/3165
# Catches a reader that takes an end of 0 for no end, or wants the end after the start.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1, 2]
  - append: [3]
reads:
  - name: zero
    changes: {from: 0, to: 0}
    expect: {rows: [[1, insert, 0, 2024-01-01T00:00:00Z], [2, insert, 0, 2024-01-01T00:00:00Z]]}
