# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader finds each file's own statistics and partition values in every kind of log file.
covers: [stats.fields, ckpt.stats-json, ckpt.stats-struct, ckpt.partition-parsed, ckpt.v2.sidecar, compact.optional]
# Catches a reader that takes the form which a checkpoint lacks for "no match", or pairs a file with another
# row's statistics where tombstones and other actions lie between.
matrix:
  kept:
    - {name: text, json: true, struct: false, then: [checkpoint, clean_log]}
    - {name: neither, json: false, struct: false, then: [checkpoint, clean_log]}
    - {name: parts, json: true, struct: true, then: [{checkpoint: {parts: 3}}, clean_log]}
    - {name: v2_json, json: true, struct: false, then: [{checkpoint: {format: v2_json}}, clean_log]}
    - {name: sidecars, json: false, struct: true, then: [{checkpoint: {format: v2_json, sidecars: 2}}, clean_log]}
    - {name: compacted, json: true, struct: false, then: [{compact_log: {from: 0}}]}
schema: {p: int, v: long, t: timestamp}
partition_by: [p]
properties:
  delta.checkpoint.writeStatsAsJson: "{{ kept.json }}"
  delta.checkpoint.writeStatsAsStruct: "{{ kept.struct }}"
versions: latest
commits:
  - append: [[1, 10, null], [2, 20, null], [2, 21, null], [null, 30, 2024-01-01 00:00:00.000900]]
  - delete: v IN (10, 20)
    then: "{{ kept.then }}"
  - append: [[2, 40, null]]
    expect: {count: 3, files: 3}
reads:
  - {name: bounds, where: v >= 21 AND v <= 30, expect: {count: 2, none: v = 40}}
  - {name: floored, where: "t > TIMESTAMP '2024-01-01 00:00:00.0005'", expect: {count: 1, all: v = 30}}
  - {name: partition, where: p = 2, expect: {rows: [[2, 21, null], [2, 40, null]]}}
  - {name: null_partition, where: p IS NULL, expect: {count: 1, all: v = 30}}
