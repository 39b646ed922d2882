# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A reader takes the empty string as a null partition value, whatever the type.
covers: [partition.null-empty]
# Catches a reader that returns '' for a string or binary, 0 or false for the rest, fails to parse it,
# or prunes with the text while it returns null.
matrix:
  t:
    - {name: string, type: string, value: a}
    - {name: binary, type: binary, value: a}
    - {name: int, type: int, value: 0}
    - {name: double, type: double, value: 0}
    - {name: decimal, type: "decimal(5,2)", value: 0}
    - {name: boolean, type: boolean, value: false}
    - {name: date, type: date, value: 1970-01-01}
    - {name: timestamp, type: timestamp, value: 1970-01-01 00:00:00}
    - {name: ntz, type: timestamp_ntz, value: 1970-01-01 00:00:00}
schema: {id: int, p: "{{ t.type }}"}
partition_by: [p]
versions: latest
commits:
  - append: [[1, null], [2, "{{ t.value }}"]]
    write: {null_partitions: empty}
    expect:
      log: [{action: add, count: 1, has: {partitionValues.p: ""}}]
  - append: [[3, null]]
reads:
  - {name: missing, where: p IS NULL, expect: {rows: [[1, null], [3, null]]}}
  - {name: present, where: p IS NOT NULL, expect: {count: 1, all: id = 2}}
