# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer feature that the reader does not know does not stop it.
covers: [protocol.refuse-feature, protocol.writer-list]
# Catches a reader that checks `writerFeatures`, or falls back on it when there is no reader list.
matrix:
  reader: [1, 3]
schema:
  id: long
protocol: {reader: "{{ reader }}", writer: 7}
features: [{name: futureFeature, kind: writer}]
commits:
  - append: [1]
    expect: {rows: [1], protocol: {reader: "{{ reader }}", writer: 7}}
diagnostics: [3103]
versions: latest
