# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A column that takes a dropped column's name is null in the older files.
covers: [cm.unique-path, cm.max-id, cm.read-name, cm.read-id, data.missing-column]
# Catches a reader that falls back to the display name or position, or uses the dropped column's statistics.
matrix:
  files:
    - {name: name, mode: name, write: {}, codes: []}
    - {name: id, mode: id, write: {}, codes: []}
    - {name: id_other_names, mode: id, write: {column_names: display}, codes: [7202]}
schema:
  id: int
  n: {type: int, metadata: {delta.columnMapping.physicalName: n}}
  word: string
properties: {delta.columnMapping.mode: "{{ files.mode }}"}
write: "{{ files.write }}"
versions: latest
commits:
  - append: [[1, 10, a]]
  - alter: {drop_columns: [n]}
  - alter: {add_columns: {n: int}}
    expect:
      log: [{action: metaData, has: {configuration: {delta.columnMapping.mode: "{{ files.mode }}", delta.columnMapping.maxColumnId: "4"}}}]
  - append: [[2, b, 10]]
    expect: {rows: [[1, a, null], [2, b, 10]]}
reads:
  - {name: nulls, where: n IS NULL, expect: {rows: [[1, a, null]]}}
  - {name: dropped, version: 1, expect: {rows: [[1, a]]}}
diagnostics: "{{ files.codes }}"
