# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader follows column mapping when the protocol moves from reader version 2 to a list of features.
covers: [iceberg.mapping, cm.gate, protocol.upgrade]
tags: [classic]
schema:
  letter: string
  int: long
  date: date
properties:
  delta.enableIcebergCompatV1: true
  delta.columnMapping.mode: name
commits:
  - create:
    expect:
      protocol: {reader: 2, writer: 7}
  - alter:
      protocol: {reader: 3, writer: 7}
    expect:
      log: [{action: protocol, has: {readerFeatures: [columnMapping]}}]
  - append:
      - [a, 25, 2017-05-01]
      - [b, 228, 1978-12-01]
      - [a, 692, 2017-09-01]
      - [a, 604, 1997-01-01]
      - [a, 95, 1983-04-01]
    expect: {count: 5, contains: [[b, 228, 1978-12-01]]}
