# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A feature that is listed but never used changes nothing.
covers: [feature.active, protocol.reader-list, vacuum.check]
# Catches a reader that maps columns because the feature is listed, or does not know a feature that asks nothing of it.
matrix:
  feature: [columnMapping, deletionVectors, timestampNtz, typeWidening, variantType, v2Checkpoint, vacuumProtocolCheck]
schema:
  id: long
protocol: {reader: 3, writer: 7}
features: ["{{ feature }}"]
commits:
  - append: [1]
    expect: {rows: [1], protocol: {reader: 3, writer: 7}}
versions: latest
