# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An unknown reader feature is refused from the version that adds it.
covers: [protocol.refuse-feature, replay.latest-wins]
# Catches a reader that checks only the first protocol, or the one in a checkpoint or checksum.
matrix:
  before: [checkpoint, checksum]
schema:
  id: long
commits:
  - append: [1]
    then: ["{{ before }}"]
  - alter: {add_features: [{name: futureFeature, kind: reader}]}
  - append: [2]
invalid: DELTA_UNSUPPORTED_FEATURES_FOR_READ
diagnostics: [3103]
reads:
  - {name: adding, version: 1, expect: {error: DELTA_UNSUPPORTED_FEATURES_FOR_READ}}
  # A reader may load the latest version first.
  - {name: before, version: 0, may_refuse: true, expect: {rows: [1]}}
