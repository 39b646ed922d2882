# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Restoring a version from before an upgrade does not lower the protocol.
covers: [protocol.no-removal, protocol.upgrade]
tags: [writer]
# Catches a writer that restores the old protocol along with the old metadata.
schema:
  id: long
commits:
  - append: [1]
  - alter: {add_columns: {at: timestamp_ntz}}
  - append: [[2, "2024-01-01 00:00:00"]]
  - restore: 0
    expect: {rows: [1], protocol: {reader: 3, writer: 7}}
versions: latest
