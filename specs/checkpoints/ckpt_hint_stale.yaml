# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A `_last_checkpoint` that names an older checkpoint does not hide newer ones or their commits.
covers: [lastckpt.hint, ckpt.choose, "{{ kind.rule }}"]
source: https://github.com/delta-io/delta-rs/issues/2258
# Catches a reader that asserts that the hint names the newest checkpoint, or applies its `parts` to a newer one.
matrix:
  kind: {checkpoint_forms: [classic, parts, json_sidecars]}
schema:
  id: long
commits:
  - append: [0]
  - append: [1]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
  - overwrite: [2]
  - append: [3]
    then: [{checkpoint: {format: classic, last_checkpoint: unchanged}}]
  - append: [4]
    expect: {rows: [2, 3, 4]}
versions: latest
