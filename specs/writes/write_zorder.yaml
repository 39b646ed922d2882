# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Z-ordering keeps each live row once, in its own partition, and changes no data.
covers: [add.no-data-change, remove.no-data-change]
tags: [writer]
# Catches a writer that loses rows whose keys are null or equal, mixes partitions, or revives a deleted row.
matrix:
  kind:
    - {name: plain, by: [], properties: {}}
    - {name: partitions, by: [part], properties: {}}
    - {name: vectors, by: [], properties: {delta.enableDeletionVectors: true}}
schema: x INT, y STRING, part STRING
partition_by: "{{ kind.by }}"
properties: "{{ kind.properties }}"
versions: latest
commits:
  - append: [[3, c, a], [null, b, a], [9, z, a], [-1, null, b]]
  - append: [[3, c, a], [null, null, b], [2, "", null]]
  - delete: x = 9
  - sql: OPTIMIZE t ZORDER BY (x, y)
    expect:
      rows: [[3, c, a], [3, c, a], [null, b, a], [-1, null, b], [null, null, b], [2, "", null]]
      log: [{action: add, has: {dataChange: false}}]
