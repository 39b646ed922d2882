# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An unknown reader feature is refused when only a checkpoint records it.
covers: [protocol.refuse-feature, ckpt.feature-lists, "{{ kind.rule }}"]
# Catches a reader that checks the protocol only in commits, or drops a checkpoint's feature lists.
matrix:
  kind: {checkpoint_forms: [classic, parts, json, classic_name]}
schema:
  id: long
features: [{name: futureFeature, kind: reader}]
commits:
  - append: [1]
  - append: [2]
    then: [{checkpoint: "{{ kind.form }}"}, clean_log]
invalid: DELTA_UNSUPPORTED_FEATURES_FOR_READ
diagnostics: [3103]
