# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Older files are converted whenever the feature is listed, even with the property off.
covers: [widen.read, feature.active]
# Catches a reader that asks the property before it converts.
schema: {n: short}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [-1]
  - alter: {change_type: {n: int}}
  - alter: {set_properties: {delta.enableTypeWidening: false}}
  - append: [70000]
    expect: {rows: [-1, 70000]}
