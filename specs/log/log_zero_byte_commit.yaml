# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A commit file of no bytes is a version that changes nothing.
covers: [log.versions, log.ndjson]
# Catches a reader that takes it for the end of the log.
schema:
  id: long
commits:
  - append: [1]
  - empty:
    write: {commit_info: false}
  - append: [2]
    expect: {rows: [1, 2]}
may_refuse: true # It cannot be told from a write that failed.
diagnostics: [2207]
versions: latest
