# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Constraints on a partition column and on a struct field are enforced, under column mapping too.
covers: [check.enforce]
tags: [writer]
# Catches a writer that checks rows after it has split off the partition columns or changed to physical names.
matrix:
  mode: [none, name]
schema: {s: struct<n int>, part: string}
partition_by: [part]
properties:
  delta.columnMapping.mode: "{{ mode }}"
  delta.constraints.known: part IN ('x', 'y')
  delta.constraints.small: s.n < 10
versions: latest
commits:
  - append: [[[9], x]]
    expect: {rows: [[[9], x]]}
    refuses:
      - append: [[[1], z]]
      - append: [[[10], x]]
