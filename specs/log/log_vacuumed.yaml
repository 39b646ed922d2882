# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The latest version needs no vacuumed file, and a version that does is an error.
covers: [replay.files, remove.tombstone]
# Catches a reader that opens removed files, or passes over a missing one and returns part of a version.
schema:
  id: long
commits:
  - append: {files: [[1], [2]]}
  - delete: id = 1
    then: [vacuum]
    expect: {rows: [2]}
reads:
  - {name: vacuumed, version: 0, expect: {error: FAILED_READ_FILE}}
versions: latest
