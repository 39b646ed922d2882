# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table's name and description are read from a checkpoint as from a commit.
covers: [meta.fields, ckpt.schema]
# Catches a reader that takes only the required fields from a checkpoint's `metaData`.
schema: {id: int}
versions: latest
commits:
  - append: [1]
    then: [{checkpoint: {format: v2_json, last_checkpoint: minimal}}]
    expect: {rows: [1]}
tamper:
  - {edit: {commit: 0}, action: metaData, set: &named {name: orders, description: One row an order}}
  - {edit: {checkpoint: 0}, action: metaData, set: *named}
