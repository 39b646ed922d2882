# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file that is in the checkpoint and in a later `add` is read once.
covers: ["{{ kind.rule }}", file.re-add, replay.unique-path]
# Catches a reader that filters a checkpoint by later removes but not by later adds.
matrix:
  kind: {checkpoint_forms: [classic, parts, json_sidecars]}
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
  - append: [4]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - analyze:
    expect: {rows: [1, 2, 3, 4], log: [{action: add, count: 4}, {action: remove, count: 0}]}
versions: latest
