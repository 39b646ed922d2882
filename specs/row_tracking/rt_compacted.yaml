# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Compaction keeps every row's id and commit version, and a vector on the new file leaves them aligned.
covers: [rt.read-id, rt.read-version, rt.preserve, rt.hidden]
# Catches a reader that gives compacted rows the compaction's version, or applies a vector to the data but not the hidden columns.
schema: {word: string, part: int}
partition_by: [part]
properties: {delta.enableRowTracking: true, delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [[a, 1], [b, 1]]
  - append: [[c, 2]]
  - append: [[d, 1]]
  - optimize
  - delete: word = 'a'
    expect: {files: 2}
reads:
  - name: ids
    columns: [_metadata.row_commit_version, word, _metadata.row_id, part]
    expect: {rows: [[0, b, 1, 1], [1, c, 2, 2], [2, d, 3, 1]]}
