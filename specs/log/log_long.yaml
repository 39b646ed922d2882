# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A log of more than a thousand commits and no checkpoint is replayed whole and in order.
covers: [log.versions, log.name, replay.order, ckpt.no-cadence]
# Catches a reader that lists one page of 1,000 names, sorts versions as short text, or expects a checkpoint every ten.
schema:
  id: long
commits:
  - repeat:
      times: 12
      commits: [{overwrite: ["{{ n }}"]}]
  - repeat:
      times: 1000
      commits: [empty]
  - append: [12]
    expect: {rows: [11, 12]}
reads:
  - {name: ten, version: 10, expect: {rows: [10]}}
versions: latest
