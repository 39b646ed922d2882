# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A version that does not exist yet, or no longer, is an error.
covers: [log.versions, ckpt.choose]
# Catches a reader that gives the nearest version that it has.
schema:
  id: long
commits:
  - append: [0]
  - append: [1]
  - append: [2]
    then: [checkpoint, clean_log]
    expect: {rows: [0, 1, 2]}
reads:
  - {name: next, version: 3, expect: {error: DELTA_VERSION_NOT_FOUND}}
  - {name: wraps_to_two, version: 4294967298, expect: {error: DELTA_VERSION_NOT_FOUND}}
  - {name: cleaned, version: 1, expect: {error: DELTA_VERSION_NOT_FOUND}}
versions: latest
