# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader finds the values of a partition column whose name has capitals or needs escaping.
covers: [data.partition-from-log, path.uri]
# Catches a reader that lower-cases the key, splits it at the dot, decodes it, or hides folders that start with "_".
matrix:
  c:
    - {name: capitals, column: EventDay, schema: {id: int, EventDay: int}}
    - {name: dot, column: a.b, schema: {id: int, a.b: int}}
    - {name: percent, column: "a%20b", schema: {id: int, "a%20b": int}}
    - {name: unicode, column: 年, schema: {id: int, 年: int}}
    - {name: underscore, column: _p, schema: {id: int, _p: int}}
schema: "{{ c.schema }}"
partition_by: ["{{ c.column }}"]
versions: latest
commits:
  - append: [[1, 10], [2, 20]]
    expect: {rows: [[1, 10], [2, 20]]}
reads:
  - {name: equal, where: "`{{ c.column }}` = 20", expect: {rows: [[2, 20]]}}
