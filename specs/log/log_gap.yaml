# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A version that follows a missing commit cannot be read.
covers: [log.versions]
# Catches a reader that replays whatever commits it lists.
schema:
  id: long
commits:
  - append: [0]
  - delete: id = 0
  - append: [2]
tamper:
  - remove: {commit: 1}
invalid: DELTA_VERSIONS_NOT_CONTIGUOUS
diagnostics: [2102]
reads:
  - {name: past_the_gap, version: 2, expect: {error: DELTA_VERSIONS_NOT_CONTIGUOUS}}
  - {name: in_the_gap, version: 1, expect: {error: DELTA_VERSIONS_NOT_CONTIGUOUS}}
  - {name: before_the_gap, version: 0, may_refuse: true, expect: {rows: [0]}}
