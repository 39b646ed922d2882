# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Once mapping is removed and the files are rewritten, columns are read by display name again.
covers: [cm.read-none, cm.mode, feature.active]
# Catches a reader that maps whenever the protocol allows it, or uses the latest mode in time travel.
schema: {id: int, word: string}
properties: {delta.columnMapping.mode: name}
versions: latest
commits:
  - append: [[1, a]]
  - alter: {rename_columns: {word: text}}
  - alter: {set_properties: {delta.columnMapping.mode: none}}
    expect: {rows: [{id: 1, text: a}], protocol: {reader: 2, writer: 5}}
reads:
  - {name: still_mapped, version: 1, expect: {rows: [{id: 1, text: a}]}}
