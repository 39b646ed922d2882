# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A compaction file that both adds and removes a file leaves it removed, as its commits do.
covers: [quirk.compaction, compact.optional]
# Catches a reader that lets the add win, as it may inside one commit.
schema:
  id: long
commits:
  - append: [1]
  - empty:
    actions:
      - add: {path: gone.parquet, partitionValues: {}, size: 1, modificationTime: 0, dataChange: true}
  - empty:
    actions: [{remove: {path: gone.parquet, dataChange: true}}]
    then: [{compact_log: {from: 1}}]
    expect: {rows: [1]}
tamper:
  - replace: {compaction: 2}
    text: |
      {"add":{"path":"gone.parquet","partitionValues":{},"size":1,"modificationTime":0,"dataChange":true}}
      {"remove":{"path":"gone.parquet","dataChange":true}}
level: may # A compaction must be reconciled, but one in a real table is not.
versions: latest
