# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader version above 3 is refused.
covers: [protocol.refuse-version]
# Catches a reader that checks only the feature list, compares versions as text, or keeps them in one byte.
matrix:
  reader:
    - {name: 4, error: DELTA_INVALID_PROTOCOL_VERSION}
    - {name: 10, error: DAT_UNSUPPORTED_READER_VERSION}
    - {name: 257, error: DAT_UNSUPPORTED_READER_VERSION}
schema:
  id: long
commits:
  - append: [1]
tamper:
  - edit: {commit: 0}
    action: protocol
    set: {minReaderVersion: "{{ reader.name }}", minWriterVersion: 7, writerFeatures: []}
  # No text says whether a later version has the list. Spark would refuse the table merely for lacking it.
  - {edit: {commit: 0}, action: protocol, set: {readerFeatures: []}, when: "{{ reader.name == 4 }}"}
invalid: "{{ reader.error }}"
diagnostics: [3102]
