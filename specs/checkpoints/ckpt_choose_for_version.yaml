# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Time travel starts from a checkpoint at or before the version asked for, never a later one.
covers: ["{{ kind.rule }}", ckpt.choose, ckpt.no-cadence, lastckpt.hint]
# Catches a reader that always starts from `_last_checkpoint`, takes the nearest checkpoint, wants one strictly
# before the version, or mixes the files of two checkpoints.
matrix:
  kind: {checkpoint_forms: [classic, parts, json_sidecars]}
schema:
  id: long
commits:
  - append: [0]
  - overwrite: [1]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - append: [2]
  - append: [3]
  - overwrite: [4]
    then: [{checkpoint: "{{ kind.form }}"}]
  - append: [5]
    expect: {rows: [4, 5]}
reads:
  - {name: oldest, version: 1, expect: {rows: [1]}}
  - {name: just_before, version: 3, expect: {rows: [1, 2, 3]}}
  - {name: at_newest, version: 4, expect: {rows: [4]}}
versions: latest
