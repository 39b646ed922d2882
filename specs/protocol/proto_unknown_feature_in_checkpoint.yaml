# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An unknown reader feature is refused when only a checkpoint records it.
covers: [protocol.refuse-feature, ckpt.feature-lists, "{{ kind.rule }}"]
# Catches a reader that checks the protocol only in commits, or drops a checkpoint's feature lists.
matrix:
  kind:
    - {name: classic, rule: ckpt.classic, form: {format: classic}}
    - {name: parts, rule: ckpt.multi.name, form: {parts: 3}}
    - {name: json, rule: ckpt.uuid, form: {format: v2_json}}
    - {name: classic_name, rule: ckpt.v2.compat, form: {naming: classic, sidecars: 2}}
schema:
  id: long
features: [{name: futureFeature, kind: reader}]
commits:
  - append: [1]
  - append: [2]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
invalid: DELTA_UNSUPPORTED_FEATURES_FOR_READ
diagnostics: [3103]
