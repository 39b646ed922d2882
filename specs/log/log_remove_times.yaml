# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file is removed by the order of versions, whatever the times in its actions say.
covers: [replay.order, replay.files, remove.optional, add.optional]
# Catches a reader that orders actions by time, or drops an expired tombstone before it has hidden its file.
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
  - delete: id < 3
    expect: {rows: [3]}
tamper:
  - {edit: {commit: 0}, action: add, set: {modificationTime: 4102444800000}}
  - {edit: {commit: 0}, action: add, index: 2, set: {modificationTime: 0, tags: {INSERTION_TIME: "1", note: ""}}}
  - {edit: {commit: 1}, action: remove, set: {deletionTimestamp: 0}}
  - {edit: {commit: 1}, action: remove, index: 1, set: {deletionTimestamp: 4102444800000}}
versions: latest
