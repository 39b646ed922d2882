# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A generated column is read from the data files like any other.
covers: [generated.enforce]
tags: [classic]
schema:
  letter: string
  int: long
  date: date
  creation: {type: date, generated: DATE '2024-04-02'}
commits:
  - create:
  - append:
      - {letter: a, int: 25, date: 2017-05-01}
      - {letter: b, int: 228, date: 1978-12-01}
      - {letter: a, int: 692, date: 2017-09-01}
      - {letter: a, int: 604, date: 1997-01-01}
      - {letter: a, int: 95, date: 1983-04-01}
    expect: {count: 5, all: creation = DATE '2024-04-02', protocol: {reader: 1, writer: 4}}
