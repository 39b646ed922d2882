# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A timestamp without a time zone is returned unshifted, and without a zone.
covers: [ntz.feature, parquet.timestamp]
tags: [classic]
schema:
  letter: string
  int: long
  date: date
  timestampNTZ: timestamp_ntz
commits:
  - create:
  - empty:
  - append:
      - [a, 25, 2017-05-01, 2024-04-02T20:58:52.292957]
      - [b, 228, 1978-12-01, 2024-04-02T20:58:52.292957]
      - [a, 692, 2017-09-01, 2024-04-02T20:58:52.292957]
      - [a, 604, 1997-01-01, 2024-04-02T20:58:52.292957]
      - [a, 95, 1983-04-01, 2024-04-02T20:58:52.292957]
    expect:
      count: 5
      all: timestampNTZ = TIMESTAMP_NTZ '2024-04-02 20:58:52.292957'
      protocol: {reader: 3, writer: 7, features: [timestampNtz]}
