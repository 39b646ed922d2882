# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader parses a timestamp partition value that has no zone, beside one in the ISO form.
covers: [partition.timestamp-local, partition.timestamp-utc, path.uri]
source: https://github.com/delta-io/delta-rs/issues/1446
# Catches a reader that knows only one form, reads the hour on a 12-hour clock, or escapes the folder
# "p=2024-05-06 13%3A08%3A09" again. The log does not record the writer's zone, so exact values are `should`;
# the filters hold in every zone.
schema: {id: int, p: timestamp}
partition_by: [p]
versions: latest
commits:
  - append: [[1, 2024-05-06 13:08:09], [2, 2024-06-06 00:00:00.000123]]
    write: {timestamp_partitions: local}
    expect:
      log: [{action: add, count: 1, has: {partitionValues.p: "2024-05-06 13:08:09"}}]
  - append: [[3, 2024-05-06 13:08:09]]
    expect: {count: 3, files: 3}
reads:
  - {name: equal, where: "p = TIMESTAMP '2024-05-06 13:08:09'", expect: {count: 2, none: id = 2}}
  - {name: june, where: "p > TIMESTAMP '2024-06-01 00:00:00'", columns: [id], level: must, expect: {rows: [2]}}
  - {name: present, where: p IS NOT NULL, columns: [id], level: must, expect: {rows: [1, 2, 3]}}
