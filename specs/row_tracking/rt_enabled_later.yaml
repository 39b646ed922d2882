# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Files from before row tracking are added again with ids, and read once.
covers: [rt.backfill, rt.read-id, file.re-add]
# Catches a reader that keeps a file's first add, which has no id, or returns its rows twice.
schema: {word: string}
versions: latest
commits:
  - append: [a, b]
    expect: {log: [{action: add, lacks: [baseRowId]}]}
  - alter: {set_properties: {delta.enableRowTracking: true}}
    expect: {log: [{action: add, has: {baseRowId: 0, dataChange: false}}]}
  - append: [c]
    expect: {rows: [a, b, c]}
reads:
  - name: ids
    columns: [word, _metadata.row_id, _metadata.row_commit_version]
    expect: {rows: [[a, 0, 1], [b, 1, 1], [c, 2, 2]]}
