# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A commit that ends in the middle of a line is an error, never half applied.
covers: [log.versions, log.ndjson]
# Catches a reader that skips lines which it cannot parse.
matrix:
  cut: # The version that is cut. An overwrite after it would make the rows right whatever was lost.
    - {name: 1, last_commit: {append: [2]}}
    - {name: 2, last_commit: {overwrite: [2]}}
schema:
  id: long
write: {commit_info: false}
commits:
  - append: [0]
  - overwrite: [1]
  - "{{ cut.last_commit }}"
tamper:
  - {truncate: {commit: "{{ cut.name }}"}, bytes: 300}
invalid: MALFORMED_RECORD_IN_PARSING
diagnostics: [2201]
