# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint carries each file's `baseRowId` and `defaultRowCommitVersion`.
covers: [rt.carry, rt.read-id, rt.read-version, add.optional]
# Catches a reader that drops the two fields from a checkpoint, or uses the checkpoint's version.
schema: {word: string}
properties: {delta.enableRowTracking: true}
versions: latest
commits:
  - append: [a, b]
  - append: [c]
  - append: [d]
  - delete: word < 'c'
    then: [checkpoint, clean_log]
  - append: [e]
reads:
  - {name: ids, columns: [word, _metadata.row_id], expect: {rows: [[c, 2], [d, 3], [e, 4]]}}
  - {name: versions, columns: [word, _metadata.row_commit_version], expect: {rows: [[c, 1], [d, 2], [e, 4]]}}
