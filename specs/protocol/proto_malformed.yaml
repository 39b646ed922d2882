# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A protocol that does not say what a reader needs is refused.
covers: [protocol.fields, protocol.reader-list, text.protocol-example]
# Catches a reader that takes a missing version for 0 or a missing list for an empty one, or checks no list below reader 3.
matrix:
  fault:
    - name: no_reader_list
      set: {minReaderVersion: 3, minWriterVersion: 7, writerFeatures: [futureFeature]}
      unset: []
      error: DAT_MALFORMED_PROTOCOL
      codes: [3101, 3103]
    - name: list_with_reader_1
      set: {minWriterVersion: 7, readerFeatures: [futureFeature], writerFeatures: [futureFeature]}
      unset: []
      error: DAT_MALFORMED_PROTOCOL
      codes: [3101, 3103]
    - name: no_reader_version
      set: {readerVersion: 4}
      unset: [minReaderVersion]
      error: DELTA_INVALID_PROTOCOL_VERSION
      codes: [2202]
schema:
  id: long
commits:
  - append: [1]
tamper:
  - {edit: {commit: 0}, action: protocol, set: "{{ fault.set }}", unset: "{{ fault.unset }}"}
invalid: "{{ fault.error }}"
level: should # The protocol binds the writer, and does not say what a reader does.
diagnostics: "{{ fault.codes }}"
