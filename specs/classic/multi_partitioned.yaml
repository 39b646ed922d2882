# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader fills string, date and binary partition columns, with nulls and characters that need escaping.
covers: [partition.string, partition.date, partition.binary, path.uri]
tags: [classic]
schema:
  letter: string
  date: date
  data: binary
  number: long
partition_by: [letter, date, data]
commits:
  - append:
      - [a, 1970-01-01, hello, 1]
      - [b, 1970-01-01, world, 2]
      - [b, 1970-01-02, world, 3]
  - append:
      - [a, null, x, 4]
      - [null, null, null, 5]
    expect: {count: 5, exactly: {count: 2, where: date IS NULL}}
  - overwrite:
      - ["/%20%f", 1970-01-01, hello, 6]
      - [b, 1970-01-01, 😈, 7]
    expect:
      rows:
        - ["/%20%f", 1970-01-01, {hex: "68656c6c6f"}, 6]
        - [b, 1970-01-01, {hex: "f09f9888"}, 7]
