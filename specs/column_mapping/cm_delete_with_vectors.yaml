# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A delete from a mapped table with deletion vectors takes out its rows and keeps the physical names in the log.
covers: [cm.log-names, dv.apply, dv.num-records]
tags: [writer]
source: https://github.com/delta-io/delta/pull/1891
# Catches a reader that loses the row position when it maps columns, and a writer that adds the file again with display names.
matrix:
  mode: [name, id]
schema: {id: int, part: string}
partition_by: [part]
properties: {delta.columnMapping.mode: "{{ mode }}", delta.enableDeletionVectors: true}
versions: latest
commits:
  - append: [[1, x], [2, x], [3, x], [4, y]]
  - delete: id = 2
    expect:
      rows: [[1, x], [3, x], [4, y]]
      log: [{action: add, has: [deletionVector], lacks: [stats.minValues.id, partitionValues.part]}]
reads:
  - {name: filtered, where: id >= 2 AND part = 'x', expect: {rows: [[3, x]]}}
