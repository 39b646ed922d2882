# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader reads a table that has a writer feature it need not know.
covers: [check.format, protocol.reader-subset]
tags: [classic]
schema:
  letter: string
  int: long
  date: date
properties:
  delta.enableDeletionVectors: true
commits:
  - create:
  - append:
      - [a, 25, 2017-05-01]
      - [b, 228, 1978-12-01]
      - [a, 692, 2017-09-01]
      - [a, 604, 1997-01-01]
      - [a, 95, 1983-04-01]
  - alter:
      add_constraints: {const1: int > 0}
    expect:
      count: 5
      protocol: {reader: 3, writer: 7, features: [checkConstraints, deletionVectors]}
