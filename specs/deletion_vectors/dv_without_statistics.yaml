# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A vector on an add that lacks `numRecords` is applied, or the table is refused.
covers: [dv.apply, dv.num-records]
# Catches a reader that sizes its row mask by `numRecords` and takes a missing one for 0. A writer must give it.
may_refuse: true
schema: {id: int}
properties: {delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [1, 2, 3]
  - delete: id = 2
    expect: {rows: [1, 3]}
tamper:
  - {edit: {commit: 1}, action: add, unset: [stats]}
diagnostics: [4302]
