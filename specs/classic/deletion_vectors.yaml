# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Rows that a deletion vector marks are not returned.
covers: [dv.apply, dv.relative]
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
  - delete: letter = 'a'
    expect:
      rows: [[b, 228, 1978-12-01]]
      log: [{action: add, has: {deletionVector.cardinality: 4}}]
