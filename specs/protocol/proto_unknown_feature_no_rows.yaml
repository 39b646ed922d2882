# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table with an unknown reader feature is refused even when no file would be read.
covers: [protocol.refuse-feature]
# Catches a reader that checks the protocol only when it opens a data file.
schema:
  id: long
features: [{name: futureFeature, kind: reader}]
commits:
  - create:
invalid: DELTA_UNSUPPORTED_FEATURES_FOR_READ
diagnostics: [3103]
