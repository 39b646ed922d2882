# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Merging, updating and deleting in a partition whose folder is escaped removes the files that were rewritten.
covers: [path.uri, file.key, replay.files]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/4352
# Catches a writer whose `remove` spells the path otherwise than the `add`, so that rows are doubled.
matrix:
  v:
    - {name: space, type: string, value: "a b"}
    - {name: percent, type: string, value: "a%20b/c"}
    - {name: unicode, type: string, value: "é+😀"}
    - {name: timestamp, type: timestamp, value: "2024-05-06 13:08:09.000001"}
    - {name: missing, type: string, value: null}
schema: {id: int, p: "{{ v.type }}", n: int}
partition_by: [p]
versions: latest
commits:
  - append: [[1, "{{ v.value }}", 0], [2, "{{ v.value }}", 0], [3, "{{ v.value }}", 0]]
  - merge: {key: [id], rows: [[1, "{{ v.value }}", 1]]}
  - merge: {key: [id], rows: [[1, "{{ v.value }}", 1]]}
    expect: {count: 3}
  - update: {set: {n: 2}, where: id = 2}
  - delete: id = 3
    expect:
      rows: [[1, "{{ v.value }}", 1], [2, "{{ v.value }}", 2]]
