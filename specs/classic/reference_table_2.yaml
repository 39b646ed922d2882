# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader fills the partition column, and reads both files of partition `a`.
covers: [partition.string]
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
    expect:
      count: 5
      files: 5
      contains: [[a, 1, 1.1], [a, 4, 4.4]]
