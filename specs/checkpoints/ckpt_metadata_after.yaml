# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Metadata and protocol in commits after a checkpoint replace the checkpoint's.
covers: ["{{ kind.rule }}", replay.latest-wins]
# Catches a reader that prefers the checkpoint's schema or protocol, or stops looking once it has one of the two.
matrix:
  kind:
    - {name: classic, rule: ckpt.classic, form: {format: classic}}
    - {name: parts, rule: ckpt.multi.name, form: {parts: 3}}
    - {name: json_sidecars, rule: ckpt.v2.sidecar, form: {format: v2_json, sidecars: 2}}
  changed: [schema, protocol]
schema:
  id: long
commits:
  - append: [1]
  - alter: {add_columns: {a: string}}
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - alter: {add_columns: {b: int}}
    when: "{{ changed == 'schema' }}"
  - alter: {add_features: [deletionVectors]}
    when: "{{ changed == 'protocol' }}"
  - append: [{id: 2, a: x}]
    expect: {rows: [{id: 1}, {id: 2, a: x}]}
versions: latest
