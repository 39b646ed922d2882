# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table created with `timestamp_ntz` and a `not null` column lists its features in both lists.
covers: [ntz.feature, protocol.reader-subset, protocol.r3-w7]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/2882
# Spark also wants `invariants` here; the protocol does not ask for it.
# Catches a writer that lists the feature for readers only, or stays at the legacy versions.
schema: {id: long not null, at: timestamp_ntz}
commits:
  - append: [[1, "2024-01-01 00:00:00"]]
    expect: {count: 1, protocol: {reader: 3, writer: 7}}
versions: latest
