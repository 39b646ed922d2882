# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses to widen a type while `delta.enableTypeWidening` is not on, though the feature is listed.
covers: [widen.gate, feature.active]
tags: [writer]
# Catches a writer that goes by the protocol alone.
schema: {n: int}
features: [typeWidening]
versions: latest
commits:
  - append: [1]
    expect: {rows: [1]}
    refuses:
      - alter: {change_type: {n: long}}
