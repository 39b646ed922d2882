# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: One change that switches on two features writes one protocol, which has both.
covers: [log.one-protocol, log.one-metadata, protocol.upgrade]
tags: [writer]
# Catches a writer that writes a `protocol` or a `metaData` for each property, or works out each upgrade from
# the old protocol, so that the second undoes the first.
schema: {id: int}
versions: latest
commits:
  - append: [1, 2]
  - sql: |
      ALTER TABLE t
      SET TBLPROPERTIES ('delta.enableDeletionVectors' = 'true', 'delta.enableChangeDataFeed' = 'true')
    expect:
      protocol: {features: [appendOnly, invariants, changeDataFeed, deletionVectors]}
      log: [{action: protocol, count: 1}, {action: metaData, count: 1}]
  - delete: id = 1
    expect: {rows: [2]}
