# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A plain table gains one feature after another, and each version is read under its own protocol.
covers: [protocol.upgrade, feature.active, cm.read-name, dv.apply, widen.read, rt.backfill, ict.enablement]
# Catches a reader that assumes that files are as new as the features, and a writer that drops one feature as it adds the next.
tags: [writer]
schema: {id: int, n: short}
versions: [3, 6]
commits:
  - append: [[1, 10], [2, 20], [3, 30]]
  - alter: {set_properties: {delta.enableChangeDataFeed: true}}
  - alter: {set_properties: {delta.columnMapping.mode: name}}
  - alter: {rename_columns: {n: amount}}
  - alter: {set_properties: {delta.enableDeletionVectors: true}}
  - delete: id = 1
  - alter: {set_properties: {delta.enableRowTracking: true}}
  - alter: {set_properties: {delta.enableTypeWidening: true, delta.enableInCommitTimestamps: true}}
  - alter: {change_type: {amount: long}}
  - append: [[4, 4294967296]]
    expect: {rows: [[2, 20], [3, 30], [4, 4294967296]]}
reads:
  - {name: ids, columns: [id, _metadata.row_id], expect: {rows: [[2, 1], [3, 2], [4, 3]]}}
