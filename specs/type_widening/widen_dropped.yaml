# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: After the feature is dropped the rewritten files are read plainly, and older versions still convert.
covers: [widen.drop, widen.read, text.feature-removal]
# Catches a reader that takes the protocol of the latest version for all, or insists that features never go.
schema: {n: int}
properties: {delta.enableTypeWidening: true}
versions: latest
commits:
  - append: [-1]
  - alter: {change_type: {n: long}}
  - append: [4294967296]
  - alter: {drop_features: [typeWidening]}
    expect: {rows: [-1, 4294967296]}
reads:
  - {name: before_the_drop, version: 2, expect: {rows: [-1, 4294967296]}}
