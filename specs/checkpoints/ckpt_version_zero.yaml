# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checkpoint of version 0 is a checkpoint like any other.
covers: ["{{ kind.rule }}", ckpt.no-cadence]
# Catches a reader that applies commit 0 on top of the checkpoint and doubles its rows.
matrix:
  kind: {checkpoint_forms: [classic, json_sidecars]}
schema:
  id: long
commits:
  - append: [1, 2]
    then: [{checkpoint: "{{ kind.form }}"}]
  - append: [3]
    expect: {rows: [1, 2, 3]}
reads:
  - {name: first, version: 0, expect: {rows: [1, 2]}}
versions: latest
