# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Physical names and ids in the schema mean nothing while the mode is `none` or not set.
covers: [cm.read-none, cm.mode, feature.active]
# Catches a reader that maps whenever a field has a physical name, or whenever the protocol allows it.
matrix:
  table:
    - {name: unset, properties: {}, protocol: {reader: 2, writer: 5}}
    - {name: none, properties: {delta.columnMapping.mode: none}, protocol: {reader: 2, writer: 5}}
    - {name: reader_1, properties: {}, protocol: {reader: 1, writer: 2}}
schema:
  a: {type: int, metadata: {delta.columnMapping.physicalName: b, delta.columnMapping.id: 2}}
  b: {type: int, metadata: {delta.columnMapping.physicalName: a, delta.columnMapping.id: 1}}
properties: "{{ table.properties }}"
protocol: "{{ table.protocol }}"
versions: latest
commits:
  - append: [[1, 100]]
    expect:
      rows: [[1, 100]]
      log: [{action: add, has: {stats.minValues.a: 1}}]
reads:
  - {name: filtered, where: a = 1, expect: {rows: [[1, 100]]}}
