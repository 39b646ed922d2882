# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An earlier version is read with its own schema.
covers: [meta.replace, replay.latest-wins]
# Catches a reader that takes the files of the old version but the metadata of the latest.
schema:
  id: long
commits:
  - create:
  - append: [1]
  - alter: {add_columns: {note: string}}
  - append: [[2, b]]
    expect: {rows: [[1, null], [2, b]]}
reads:
  - {name: created, version: 0, expect: {count: 0}}
  - {name: before, version: 1, where: id = 1, expect: {rows: [1]}}
  - {name: altered, version: 2, expect: {rows: [[1, null]]}}
versions: latest
