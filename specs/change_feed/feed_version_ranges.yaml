# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A range of versions includes both its ends, and each row carries its own commit's version and time.
covers: [cdc.fallback, cdc.extra-columns]
# Catches a reader that leaves out an end, numbers versions from the range's start, or stamps all rows alike.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [10]
  - append: [11]
  - empty
  - append: {files: [[13], [13]]}
  - append: [14]
reads:
  - name: middle
    changes: {from: 1, to: 3}
    expect: {rows: [[11, insert, 1, 2024-01-01T00:00:01Z], [13, insert, 3, 2024-01-01T00:00:03Z], [13, insert, 3, 2024-01-01T00:00:03Z]]}
  - {name: open_end, changes: {from: 4}, expect: {rows: [[14, insert, 4, 2024-01-01T00:00:04Z]]}}
  - {name: nothing, changes: {from: 2, to: 2}, expect: {count: 0}}
