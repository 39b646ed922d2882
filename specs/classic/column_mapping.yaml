# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A renamed column keeps the values of the files written before the rename.
covers: [cm.read-name, cm.stable]
tags: [classic]
schema:
  letter: string
  int: long
  date: date
properties:
  delta.columnMapping.mode: name
commits:
  - create:
  - append: &rows
      - [a, 25, 2017-05-01]
      - [b, 228, 1978-12-01]
      - [a, 692, 2017-09-01]
      - [a, 604, 1997-01-01]
      - [a, 95, 1983-04-01]
  - alter:
      rename_columns: {int: new_int}
  - append: *rows
    expect:
      count: 10
      exactly: {count: 2, where: new_int = 228}
      protocol: {reader: 2, writer: 5}
