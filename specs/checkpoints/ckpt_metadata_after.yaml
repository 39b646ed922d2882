# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Metadata and protocol in commits after a checkpoint replace the checkpoint's.
covers: ["{{ kind.rule }}", replay.latest-wins]
# Catches a reader that prefers the checkpoint's schema or protocol, or stops looking once it has one of the two.
matrix:
  kind: {checkpoint_forms: [classic, parts, json_sidecars]}
  changed:
    - {name: schema, alter: {add_columns: {b: int}}}
    - {name: protocol, alter: {add_features: [deletionVectors]}}
schema:
  id: long
commits:
  - append: [1]
  - alter: {add_columns: {a: string}}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - alter: "{{ changed.alter }}"
  - append: [{id: 2, a: x}]
    expect: {rows: [{id: 1}, {id: 2, a: x}]}
versions: latest
