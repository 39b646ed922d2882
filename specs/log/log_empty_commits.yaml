# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A commit with no file actions is a version like any other.
covers: [log.versions]
# Catches a reader that stops at such a commit, or does not count it.
schema:
  id: long
commits:
  - append: [1]
  - empty:
  - append: [2]
  - empty:
    expect: {rows: [1, 2]}
reads:
  - {name: empty_one, version: 1, expect: {rows: [1]}}
  - {name: last, version: 3, expect: {rows: [1, 2]}}
versions: latest
