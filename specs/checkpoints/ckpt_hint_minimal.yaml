# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `_last_checkpoint` with only its required fields is enough.
covers: [lastckpt.fields, lastckpt.v2, "{{ kind.rule }}"]
# Catches a reader that needs an optional field, or takes a hint without `v2Checkpoint` to mean the classic name.
matrix:
  kind: {checkpoint_forms: [classic, parts, json_sidecars]}
schema:
  id: long
commits:
  - append: {files: [[1], [2], [3]]}
  - append: [4]
    then: [{checkpoint: "{{ dict(kind.form, last_checkpoint='minimal') }}"}, clean_log]
    expect: {rows: [1, 2, 3, 4]}
versions: latest
