# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A version from before the only checkpoint is read from the commits, which are all there.
covers: [ckpt.choose, lastckpt.hint]
# Catches a reader that lists the log from near `_last_checkpoint`, though it is asked for an earlier version.
schema: {id: int}
versions: latest
commits:
  - append: [0]
  - append: [1]
  - append: [2]
  - append: [3]
    then: [checkpoint]
reads:
  - {name: first, version: 0, expect: {rows: [0]}}
  - {name: just_before, version: 2, expect: {rows: [0, 1, 2]}}
