# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table compatible with Iceberg V2 may list deletion vectors, and deletes by rewriting.
covers: [iceberg.v2.exclusive, dv.property]
tags: [writer]
# Catches a writer that writes a vector because the feature is listed.
schema: {id: int}
features: [deletionVectors]
properties: {delta.enableIcebergCompatV2: true, delta.columnMapping.mode: name}
versions: latest
commits:
  - append: [1, 2]
  - delete: id = 1
    expect: {rows: [2], log: [{action: add, count: 1, lacks: [deletionVector]}]}
