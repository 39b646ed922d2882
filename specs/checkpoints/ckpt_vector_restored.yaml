# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint's tombstone of a file with a vector does not hide the same file without one.
covers: ["{{ kind.rule }}", file.key, replay.unique-path]
# The vector comes and goes before the checkpoint, and returns after it.
# Catches a reader that matches a checkpoint's adds and removes by path, or takes the vector from the tombstone.
matrix:
  kind: {checkpoint_forms: [classic, parts, json]}
schema:
  id: long
properties:
  delta.enableDeletionVectors: true
commits:
  - append: [1, 2, 3]
  - delete: id = 2
  - restore: 0
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - delete: id = 3
    expect: {rows: [1, 2]}
reads:
  - {name: at_checkpoint, version: 2, expect: {rows: [1, 2, 3]}}
versions: latest
