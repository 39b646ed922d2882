# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each version decides for itself between change files and its adds and removes.
covers: [cdc.exclusive, cdc.fallback, cdc.optional]
# Catches a reader that decides once for the range, or reconciles the range so that an add and a later remove cancel.
schema: {id: int}
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - append: [1, 2]
  - delete: id = 1
    expect: {log: [{action: cdc}]}
  - append: [3]
  - overwrite: [3, 4]
    expect: {rows: [3, 4], log: [{action: cdc, count: 0}]}
reads:
  - name: all
    changes: {from: 0}
    columns: [id, _change_type, _commit_version]
    expect:
      rows: [[1, insert, 0], [2, insert, 0], [1, delete, 1], [3, insert, 2], [2, delete, 3], [3, delete, 3], [3, insert, 3], [4, insert, 3]]
