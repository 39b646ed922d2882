# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer refuses to partition or cluster by a variant.
covers: [variant.limits]
tags: [writer]
# Catches a writer that checks these only when it creates a table.
schema: {id: int, v: variant}
versions: latest
commits:
  - append: [[1, {a: 1}]]
    expect: {rows: [[1, {a: 1}]]}
    refuses:
      - alter: {cluster_by: [v]}
      - overwrite: {schema: {id: int, v: variant}, partition_by: [v], rows: [[2, 7]]}
