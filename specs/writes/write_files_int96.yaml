# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer matches and copies timestamps that another stored as INT96, to the microsecond.
covers: [replay.files, parquet.timestamp]
tags: [writer]
# Catches a writer that compares them in milliseconds, copies them without their time zone, rounds a time
# before 1970 the wrong way, or takes them through 64 bits of nanoseconds, which cannot hold the year 9999.
matrix:
  copied:
    - {name: early, at: 1969-12-31T23:59:59.999999Z}
    - {name: far, at: 9999-12-31T00:00:00Z}
schema: {id: int, at: timestamp}
write: {timestamps: int96}
versions: latest
commits:
  - append: [[1, 2024-05-06T07:08:09.000001Z], &next [2, 2024-05-06T07:08:09.000002Z], [3, "{{ copied.at }}"]]
  - merge: {key: [at], rows: [[10, 2024-05-06T07:08:09.000001Z]]}
    write: {timestamps: micros}
    expect: {rows: [[10, 2024-05-06T07:08:09.000001Z], *next, [3, "{{ copied.at }}"]]}
