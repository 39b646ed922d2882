# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An action is read whole however long its line is.
covers: [log.ndjson, commitinfo.free-form]
# Catches a reader with a line or block limit of 64 or 128 KiB.
vars: {size: 140000}
schema:
  id: long
write: {action_order: reversed}
commits:
  - append: [1]
  - overwrite: [2]
    expect: {rows: [2]}
tamper:
  - {edit: {commit: 1}, action: add, set: {tags: {note: "{{ 'x' * size }}"}}}
versions: latest
