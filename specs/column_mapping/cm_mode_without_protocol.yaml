# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: The mode should not be honoured under a protocol that does not support column mapping.
covers: [cm.gate, quirk.inert-metadata]
# Catches a reader that looks only at the property. The protocol says "should", and such a table is malformed.
level: should
may_refuse: true
matrix:
  protocol:
    - {name: reader_1, features: []}
    - {name: not_listed, features: [deletionVectors]}
schema:
  a: {type: int, metadata: {delta.columnMapping.physicalName: b, delta.columnMapping.id: 1}}
  b: {type: int, metadata: {delta.columnMapping.physicalName: a, delta.columnMapping.id: 2}}
features: "{{ protocol.features }}"
versions: latest
commits:
  - append: [[1, 100]]
    expect: {rows: [[1, 100]]}
tamper:
  - {edit: {commit: 0}, action: metaData, set: {configuration: {delta.columnMapping.mode: name, delta.columnMapping.maxColumnId: "2"}}}
diagnostics: [3104]
