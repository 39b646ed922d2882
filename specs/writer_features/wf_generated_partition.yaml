# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A filter on the source of a generated partition column finds every row.
covers: [generated.enforce, data.partition-from-log]
# Catches a reader that derives a partition filter and keeps the comparison strict, or derives one from a month without its year.
schema:
  at: timestamp
  day: {type: date, generated: CAST(at AS DATE)}
  month: {type: int, generated: month(at)}
partition_by: [day, month]
versions: latest
commits:
  - append: [{at: 2023-12-31T08:00:00Z}, {at: 2023-12-31T20:00:00Z}, {at: 2024-01-01T00:00:00Z}, {at: null}]
    expect: {count: 4, contains: [[2023-12-31T20:00:00Z, 2023-12-31, 12], [null, null, null]]}
reads:
  - name: after_noon
    where: at > TIMESTAMP '2023-12-31 12:00:00'
    expect: {rows: [[2023-12-31T20:00:00Z, 2023-12-31, 12], [2024-01-01T00:00:00Z, 2024-01-01, 1]]}
  - {name: before_noon, where: "at < TIMESTAMP '2023-12-31 12:00:00'", expect: {count: 1}}
