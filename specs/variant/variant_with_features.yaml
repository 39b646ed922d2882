# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader returns variants under column mapping, partitions, deletion vectors and a checkpoint.
covers: [variant.parquet, variant.expose, stats.variant.encoding, ckpt.stats-struct, dv.apply]
# Catches a reader that looks for physical names or ids on `value` and `metadata`, or takes the variant's
# null count for a struct of two.
matrix:
  mode: [none, name, id]
schema: {p: int, v: variant, id: int}
partition_by: [p]
properties:
  delta.columnMapping.mode: "{{ mode }}"
  delta.enableDeletionVectors: true
  delta.checkpoint.writeStatsAsStruct: true
  delta.checkpoint.writeStatsAsJson: false
versions: latest
commits:
  - append: [[1, {a: 1}, 1], [1, {b: 2}, 2], [1, null, 3], [2, [4], 4]]
  - delete: id = 1
    then: [checkpoint, clean_log]
    expect:
      rows: [[1, {b: 2}, 2], [1, null, 3], [2, [4], 4]]
reads:
  - {name: present, where: v IS NOT NULL, columns: [id], expect: {rows: [2, 4]}}
