# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes a timestamp bound as an instant, with its offset and all its digits.
covers: [quirk.stats-format, stats.truncation]
tags: [writer]
source: https://github.com/delta-io/delta/issues/5249
# Catches a reader that drops or inverts "-08:00" or knows only three digits, and a writer whose bounds miss an instant of 1850.
matrix:
  form: # `max` is the first file's maximum in the log.
    - {name: offset, max: "2023-12-31T19:00:00.999-08:00"}
    - {name: micros, max: "2024-01-01T03:00:00.999999Z"}
schema: {id: int, t: timestamp}
write: {timestamp_stats: "{{ form.name }}"}
versions: latest
commits:
  - append:
      files:
        - [[1, 2024-01-01 02:00:00.000001], [2, 2024-01-01 03:00:00.999999]]
        - [[3, 1850-06-01 00:00:07]]
    expect:
      log: [{action: add, has: {stats.maxValues.t: "{{ form.max }}"}}]
reads:
  - {name: at_max, where: "t >= TIMESTAMP '2024-01-01 03:00:00.999999'", expect: {count: 1, all: id = 2}}
  - {name: at_min, where: "t <= TIMESTAMP '2024-01-01 02:00:00.000001'", expect: {count: 2, none: id = 2}}
  - {name: old, where: "t = TIMESTAMP '1850-06-01 00:00:07'", expect: {count: 1, all: id = 3}}
