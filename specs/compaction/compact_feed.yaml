# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The change feed comes from the commits, never from a compaction of them.
covers: [compact.optional, cdc.fallback, text.compaction]
# Catches a reader that uses the compaction, where the second row's insert and delete have cancelled out.
schema:
  id: long
properties:
  delta.enableChangeDataFeed: true
commits:
  - append: [1]
  - append: [2]
  - delete: id = 2
    then: [compact_log]
reads:
  - name: all
    changes: {from: 0}
    expect: {count: 3, contains: [{id: 2, _change_type: insert, _commit_version: 1}, {id: 2, _change_type: delete, _commit_version: 2}]}
versions: latest
