# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An empty string written to a partition column comes back as null, and in a data column as itself.
covers: [partition.null-empty]
tags: [writer]
source: https://github.com/duckdb/duckdb-delta/pull/301
# Catches a writer that fails on it, and a reader that applies the rule to neither column or to both.
schema: {id: int, p: string, text: string}
partition_by: [p]
versions: latest
commits:
  - append: [[1, "", ""], [2, null, null], [3, a, a]]
    expect:
      rows: [[1, null, ""], [2, null, null], [3, a, a]]
reads:
  - {name: empty, where: p = '', expect: {count: 0}}
  - {name: empty_text, where: text = '', expect: {rows: [[1, null, ""]]}}
