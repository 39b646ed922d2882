# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A read of a version gives exactly that version's rows.
covers: [log.versions, replay.files]
source: https://github.com/delta-io/delta-rs/issues/345
# Catches a reader that takes version 0 for "latest", is one off, or adds the old files to the latest ones.
schema:
  id: long
commits:
  - append: [0]
  - overwrite: [1]
  - overwrite: [2]
    expect: {rows: [2]}
reads:
  - {name: first, version: 0, expect: {rows: [0]}}
  - {name: middle, version: 1, expect: {rows: [1]}}
  - {name: last, version: 2, expect: {rows: [2]}}
versions: latest
