# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table created with deletion vectors and the V2 checkpoint policy lists both features for readers and writers.
covers: [protocol.reader-subset, ckpt.v2.feature]
tags: [writer]
# Catches a writer that, given two features at once, adds the second to only one of the lists.
schema: {id: int}
properties: {delta.enableDeletionVectors: true, delta.checkpointPolicy: v2}
versions: latest
commits:
  - append: [1]
    expect: {rows: [1]}
