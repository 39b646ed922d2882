# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Ids are never handed out twice, and a restored file has its old ids and commit version.
covers: [rt.above-mark, rt.carry, rt.high-water, rt.read-id]
# Catches a reader that derives ids from the live files' sizes, and a writer that lowers the mark in a restore.
schema: {word: string}
properties: {delta.enableRowTracking: true}
versions: latest
commits:
  - append: [a, b]
  - overwrite: [c]
  - restore: 0
  - append: [d]
reads:
  - {name: ids, columns: [word, _metadata.row_id, _metadata.row_commit_version], expect: {rows: [[a, 0, 0], [b, 1, 0], [d, 3, 3]]}}
  - {name: overwritten, version: 1, columns: [word, _metadata.row_id], expect: {rows: [[c, 2]]}}
