# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader applies a schema that changes in the same commit as the files that need it.
covers: [data.missing-column, log.unordered, meta.replace]
tags: [writer]
source: https://github.com/delta-io/delta/issues/3227
# Catches a reader that parses an `add` with the schema seen so far, and a writer that cannot merge schemas
# into a map's values.
# That a missing column is null is a SHOULD under "Consistency", and a plain rule under "Void Type".
matrix:
  order: [usual, reversed]
schema: {id: int, m: "map<string, struct<a int>>"}
write: {action_order: "{{ order }}"}
versions: latest
commits:
  - append: [[1, {k: [1]}]]
  - evolve: {add_columns: {m.value.b: int, v: int}}
    append: [[2, {k: [2, 3]}, 4]]
    expect:
      rows: [[1, {k: [1, null]}, null], [2, {k: [2, 3]}, 4]]
      log: [{action: metaData, count: 1}, {action: add, count: 1}]
reads:
  - {name: added, where: v = 4, expect: {count: 1, all: id = 2}}
