# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Vectors apply after `delta.enableDeletionVectors` is switched off or removed.
covers: [dv.apply, dv.property, feature.active]
# Catches a reader that asks the property before it looks at a descriptor, and a writer that still writes vectors.
matrix:
  change:
    - {name: "false", alter: {set_properties: {delta.enableDeletionVectors: false}}}
    - {name: unset, alter: {unset_properties: [delta.enableDeletionVectors]}}
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append:
      files: [[1, 2, 3], [4, 5, 6]]
  - delete: id IN (2, 4)
  - alter: "{{ change.alter }}"
  - delete: id = 6
    expect:
      rows: [1, 3, 5]
      log: [{action: add, count: 1, lacks: [deletionVector]}]
