# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Equal rows in a change file are each a change.
covers: [cdc.change-type]
# Catches a reader that takes the feed for a set.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1, 1, 2]
  - delete: id = 1
    expect: {rows: [2], log: [{action: cdc, count: 1}]}
reads:
  - {name: both, changes: {from: 1}, expect: {rows: [[1, delete, 1], [1, delete, 1]]}}
