# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table whose only timestamp_ntz is deep inside another type lists the feature.
covers: [ntz.feature]
tags: [writer]
# Catches a writer that looks for the type at the top level, or in structs but not in arrays and maps.
matrix:
  t:
    - {name: struct, type: struct<t timestamp_ntz>, value: [2024-01-01 12:00:00]}
    - {name: array, type: array<struct<t timestamp_ntz>>, value: [[2024-01-01 12:00:00]]}
    - {name: map, type: "map<string, timestamp_ntz>", value: {k: 2024-01-01 12:00:00}}
schema: {id: int, v: "{{ t.type }}"}
versions: latest
commits:
  - append: [[1, "{{ t.value }}"]]
    expect:
      count: 1
      log: [{action: protocol, has: {readerFeatures: [timestampNtz]}}]
