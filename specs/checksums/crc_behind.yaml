# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A checksum of an earlier version says nothing of the commits after it.
covers: [crc.reader, crc.required, replay.latest-wins]
# Catches a reader that takes the schema, protocol, files, transactions or domains from the newest checksum that it finds.
matrix:
  checkpoint: [true, false]
schema:
  id: long
commits:
  - append: [1, 2]
    txn: {app: loader, version: 1}
    domains: {gone: one}
    then: [{checksum: {all_files: true}}]
  - alter: {add_columns: {note: string}, set_properties: {delta.enableDeletionVectors: true}}
    txn: {app: loader, version: 2}
    domains: {gone: null}
    then: [{checkpoint: {}, when: "{{ checkpoint }}"}]
  - delete: id = 1
    expect: {rows: [[2, null]], protocol: {reader: 3}}
versions: latest
