# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Features that bind only writers ask nothing of a reader.
covers: [feature.active, protocol.writer-list, protocol.reader-subset]
# Catches a reader that needs each listed feature's property, row ids or timestamps.
schema:
  id: long
protocol: {reader: 1, writer: 7}
features: [appendOnly, invariants, checkConstraints, changeDataFeed, generatedColumns, identityColumns,
  allowColumnDefaults, domainMetadata, rowTracking, inCommitTimestamp]
commits:
  - append: {files: [[1], [2]]}
  - delete: id = 1
    expect: {rows: [2], protocol: {reader: 1, writer: 7}, log: [{action: commitInfo, lacks: [inCommitTimestamp]}]}
versions: latest
