# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Older files are converted whenever the feature is listed, and a writer widens only while the property is on.
covers: [widen.read, widen.gate, feature.active]
# Catches a reader that asks the property, and a writer that does not.
schema: {n: short}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [-1]
  - alter: {change_type: {n: int}}
  - alter: {set_properties: {delta.enableTypeWidening: false}}
  - append: [70000]
    expect: {rows: [-1, 70000]}
