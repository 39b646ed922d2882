# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns the rows of both appends.
covers: [log.versions, replay.files]
tags: [classic]
schema:
  letter: string
  number: long
  a_float: double
commits:
  - append:
      - [a, 1, 1.1]
      - [b, 2, 2.2]
      - [c, 3, 3.3]
  - append:
      - [d, 4, 4.4]
      - [e, 5, 5.5]
    expect:
      rows: [[a, 1, 1.1], [b, 2, 2.2], [c, 3, 3.3], [d, 4, 4.4], [e, 5, 5.5]]
