# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A file written before the table had deletion vectors can get one.
covers: [dv.feature, dv.apply, protocol.upgrade, dv.num-records]
# Catches a reader that decides from the first protocol, or from a checkpoint's columns, whether to look for vectors.
schema: {id: int}
versions: latest
commits:
  - append: [1, 2, 3]
    write: {stats: none}
    then: [checkpoint, clean_log]
    expect: {protocol: {reader: 1, writer: 2}}
  - alter: {set_properties: {delta.enableDeletionVectors: true}}
    expect: {protocol: {reader: 3, writer: 7}}
  - delete: id = 1
    expect:
      rows: [2, 3]
      log: [{action: add, has: {stats.numRecords: 3, deletionVector.cardinality: 1}}]
