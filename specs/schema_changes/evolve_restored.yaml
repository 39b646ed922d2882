# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader drops an added column again when a restore brings the older schema back.
covers: [meta.replace, replay.latest-wins]
tags: [writer]
# Catches a reader that unites all the schemas it meets, or keeps the widest.
schema: {id: int}
versions: [2]
commits:
  - append: [1]
  - alter: {add_columns: {v: string}}
  - append: [[2, x]]
  - restore: 0
    expect: {rows: [1]}
