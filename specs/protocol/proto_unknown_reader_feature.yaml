# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader feature that the reader does not know is refused, wherever it is in the list.
covers: [protocol.refuse-feature]
# Catches a reader that checks only the first or last feature, is content with one that it knows, or
# matches names by prefix.
matrix:
  feature:
    - {name: alone, list: [futureFeature]}
    - {name: between, list: [deletionVectors, futureFeature, timestampNtz]}
    - {name: longer, list: [deletionVectorsV9]}
    - {name: shorter, list: [deletion]}
schema:
  id: long
commits:
  - append: [1]
tamper:
  - edit: {commit: 0}
    action: protocol
    set: {minReaderVersion: 3, minWriterVersion: 7, readerFeatures: "{{ feature.list }}", writerFeatures: "{{ feature.list }}"}
invalid: DELTA_UNSUPPORTED_FEATURES_FOR_READ
diagnostics: [3103]
