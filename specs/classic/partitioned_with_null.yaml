# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A null partition value reads as null, not as the name of its folder.
covers: [partition.string, quirk.partition-null]
tags: [classic]
schema:
  letter: string
  number: long
  a_float: double
partition_by: [letter]
commits:
  - append:
      - [a, 1, 1.1]
      - [b, 2, 2.2]
      - [c, 3, 3.3]
  - append:
      - [a, 4, 4.4]
      - [e, 5, 5.5]
      - [null, 6, 6.6]
    expect:
      count: 6
      exactly: {count: 1, where: letter IS NULL}
      contains: [[null, 6, 6.6]]
