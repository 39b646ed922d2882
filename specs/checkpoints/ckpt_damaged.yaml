# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A damaged checkpoint beside a whole log gives the right rows by replay, or an error.
covers: [ckpt.choose]
source: https://github.com/delta-io/delta/issues/5458
# Catches a reader that takes an unreadable checkpoint or sidecar for an empty one.
matrix:
  damage:
    - {name: empty, form: {format: classic}, file: {checkpoint: 1}, bytes: 0, codes: [5101]}
    - {name: cut, form: {format: classic}, file: {checkpoint: 1}, bytes: 200, codes: [5101]}
    - {name: part, form: {parts: 2}, file: {checkpoint: 1, part: 2}, bytes: 200, codes: [5101]}
    - {name: sidecar, form: {format: v2_json, sidecars: 2}, file: {sidecar: 1}, bytes: 200,
       codes: [5101, 5105]}
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3], [4], [5], [6]]}
  - append: [7]
    then: [{checkpoint: "{{ damage.form }}"}]
  - alter: {set_properties: {team: ops}}
    expect: {rows: [1, 2, 3, 4, 5, 6, 7]}
tamper:
  - {truncate: "{{ damage.file }}", bytes: "{{ damage.bytes }}"}
may_refuse: true # The protocol does not ask for recovery.
diagnostics: "{{ damage.codes }}"
versions: latest
