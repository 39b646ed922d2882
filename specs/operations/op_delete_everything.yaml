# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table whose rows are all deleted is empty, and takes rows again.
covers: [replay.files]
tags: [writer]
# Catches a writer that commits nothing when no file is left to write.
schema: {id: int}
versions: latest
commits:
  - append: {files: [[1, 2], [null]]}
  - delete: "true"
    expect: {count: 0, files: 0}
  - append: [2]
    expect: {rows: [2]}
