# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: After an overwrite a reader returns only the new rows.
covers: [replay.files]
tags: [classic]
schema:
  letter: string
  number: long
commits:
  - append: [[a, 1], [b, 2], [c, 3]]
  - append: [[d, 4], [e, 5]]
    expect: {count: 5}
  - overwrite: [[x, 66], [y, 77]]
    expect:
      rows: [[x, 66], [y, 77]]
