# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Unknown fields, nulls and layout in `_last_checkpoint` change nothing.
covers: [lastckpt.fields, log.unknown]
# Catches a reader that parses the hint strictly, or reads only its first line.
matrix:
  hint:
    - {name: unknown_fields, text: '{"size":4,"future":{"version":0},"tags":{"a":"b"},"version":1}'}
    - {name: nulls, text: '{"version":1,"size":4,"parts":null,"sizeInBytes":null,"checksum":null}'}
    - {name: indented, text: "{\n  \"version\": 1,\n  \"size\": 4\n}\n"}
schema:
  id: long
commits:
  - append: [1]
  - append: [2]
    then: [checkpoint, clean_log]
    expect: {rows: [1, 2]}
tamper:
  - {replace: _delta_log/_last_checkpoint, text: "{{ hint.text }}"}
versions: latest
