# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A table partitioned by values with punctuation names, in each path, the file that is on disk.
covers: [path.uri, partition.string]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/1591
# Catches a writer that escapes a folder's name one way on disk and another way in the log.
schema: {id: int, p: string}
partition_by: [p]
versions: latest
commits:
  - append: &rows [[1, ID$], [2, "a@b"], [3, "a!b"], [4, "(a)"], [5, "a;b,c"], [6, "a~b^c"], [7, "a|b"], [8, "<a>"], [9, "a=b"]]
    expect: {rows: *rows, files: 9}
reads:
  - {name: dollar, where: p = 'ID$', expect: {rows: [[1, ID$]]}}
