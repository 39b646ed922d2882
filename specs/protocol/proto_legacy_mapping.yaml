# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Reader version 2 needs column mapping, so a reader gives the right rows or refuses.
covers: [protocol.legacy-reader, cm.gate]
source: https://github.com/delta-io/delta-rs/issues/885
# Catches a reader that looks for features only in the lists, and returns columns of nulls.
matrix:
  writer: [5, 7]
schema: {id: long, note: string}
protocol: {reader: 2, writer: "{{ writer }}"}
properties:
  delta.columnMapping.mode: name
commits:
  - append: [[1, a]]
    expect: {rows: [[1, a]], log: [{action: protocol, has: {minReaderVersion: 2}, lacks: [readerFeatures]}]}
versions: latest
