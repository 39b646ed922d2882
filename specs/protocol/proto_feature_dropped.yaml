# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: After a feature is dropped the table reads without it, and earlier versions still read with it.
covers: [replay.latest-wins, text.feature-removal]
# Catches a reader that keeps the highest protocol rather than the newest, or reads old versions by the new one.
schema:
  id: long
properties:
  delta.enableDeletionVectors: true
commits:
  - append: [1, 2, 3]
  - delete: id = 2
  - alter: {drop_features: [deletionVectors]}
    expect: {rows: [1, 3], protocol: {features: []}}
versions: [1]
