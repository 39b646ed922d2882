# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader fills boolean, timestamp and decimal partition columns.
covers: [partition.boolean, partition.timestamp-utc, partition.number]
tags: [classic]
schema:
  bool: boolean
  time: timestamp
  amount: decimal(38,18)
  int: long
partition_by: [bool, time, amount]
commits:
  - append:
      - [true, 1970-01-01 00:00:00, 200, 1]
      - [true, 1970-01-01 12:30:00, 200, 2]
      - [false, 1970-01-02 08:45:00, 12, 3]
    expect:
      count: 3
      files: 3
      contains: [[false, 1970-01-02T08:45:00Z, 12.000000000000000000, 3]]
