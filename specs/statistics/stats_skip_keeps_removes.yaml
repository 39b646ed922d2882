# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader applies every `remove` under a filter, whatever statistics or partition values it has.
covers: [replay.files, remove.optional, stats.fields]
# Catches a reader that filters actions before it replays them: the remove, which matches nothing, is dropped
# and the old file comes back.
matrix:
  removes: [extended, minimal]
  log: [json, parsed]
schema: {p: int, v: int}
partition_by: [p]
properties:
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
write: {removes: "{{ removes }}"}
versions: latest
commits:
  - append: [[1, 10], [1, 11], [2, 20]]
  - empty:
    when: "{{ log == 'parsed' }}"
    then: [checkpoint, clean_log]
  - update: {set: {v: 12}, where: v = 10}
    expect: {rows: [[1, 11], [1, 12], [2, 20]]}
reads:
  - {name: old_value, where: v = 10, expect: {count: 0}}
  - {name: partition, where: p = 1, expect: {rows: [[1, 11], [1, 12]]}}
