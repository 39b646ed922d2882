# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: After an overwrite with a new schema a reader returns only the new columns and rows.
covers: [meta.replace, replay.latest-wins]
tags: [classic]
schema:
  letter: string
  number: long
commits:
  - append: [[a, 1], [b, 2], [c, 3]]
  - overwrite:
      schema: {num1: long, num2: long}
      rows: [[22, 33], [44, 55], [66, 77]]
    expect:
      rows: [{num1: 22, num2: 33}, {num1: 44, num2: 55}, {num1: 66, num2: 77}]
