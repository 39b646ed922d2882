# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Each version is the one before it plus its commit's adds, less its removes.
covers: [log.versions, log.name, log.ndjson, log.first-commit, replay.order, replay.files, add.required, remove.required]
# Catches a reader that ignores removes, applies only a commit's first add or remove, or is a version off.
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3, 4]]}
  - delete: id <= 3
    expect: {rows: [4], log: [{action: remove, count: 3}]}
  - append: {files: [[5], [6]]}
    expect: {rows: [4, 5, 6]}
versions: [0, 1]
