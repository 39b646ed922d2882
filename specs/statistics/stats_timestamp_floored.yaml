# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader allows for timestamp bounds that are floored to milliseconds.
covers: [stats.truncation]
tags: [writer]
source: https://github.com/trinodb/trino/pull/31231
# Catches a reader that takes the maximum as exact, adds less than 999 microseconds, adds them for one type
# or one source only, or takes equal bounds for a constant column; and a writer that rounds a minimum up.
matrix:
  type: # `sql` starts a literal of the type, and `floored` is the first file's maximum in the log.
    - {name: timestamp, sql: TIMESTAMP, floored: "2024-01-01T00:00:00.123Z"}
    - {name: timestamp_ntz, sql: TIMESTAMP_NTZ, floored: "2024-01-01T00:00:00.123"}
  log: [json, parsed] # The bounds are text in a commit, or typed values in a checkpoint.
schema: {id: int, t: "{{ type.name }}"}
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append:
      files:
        - [[1, 2024-01-01 00:00:00.123600], [2, 2024-01-01 00:00:00.123999]]
        - [[3, 1969-12-31 23:59:59.999001], [4, 1969-12-31 23:59:59.999999]]
    expect:
      log: [{action: add, count: 1, has: {stats.maxValues.t: "{{ type.floored }}"}}]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
reads:
  - {name: at_max, where: "t = {{ type.sql }} '2024-01-01 00:00:00.123999'", expect: {count: 1, all: id = 2}}
  - {name: above_bound, where: "t > {{ type.sql }} '2024-01-01 00:00:00.123'", expect: {count: 2, all: id <= 2}}
  - {name: from_max, where: "t >= {{ type.sql }} '1969-12-31 23:59:59.999999'", expect: {count: 3, none: id = 3}}
  - {name: at_min, where: "t <= {{ type.sql }} '1969-12-31 23:59:59.999001'", expect: {count: 1, all: id = 3}}
  - {name: not_bound, where: "t <> {{ type.sql }} '2024-01-01 00:00:00.123'", expect: {count: 4}}
  - {name: not_up_to, where: "NOT (t <= {{ type.sql }} '2024-01-01 00:00:00.1237')", expect: {count: 1, all: id = 2}}
