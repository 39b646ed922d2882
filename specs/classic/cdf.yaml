# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A plain read ignores change files, and the change feed of the delete comes from them alone.
covers: [cdc.exclusive, cdc.change-type]
tags: [classic]
schema:
  letter: string
  int: long
  date: date
properties:
  delta.enableChangeDataFeed: true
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
reads:
  - name: the_delete
    changes: {from: 2, to: 2}
    expect: {count: 4, all: letter = 'a' AND _change_type = 'delete'}
