# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Change files and their partition values are mapped like data files, and `_change_type` is not.
covers: [cdc.change-type, cdc.fields, cm.log-names, cm.read-name, cm.read-id]
# Catches a reader whose feed skips column mapping, or looks for `_change_type` by a field id.
matrix:
  files:
    - {name: name, mode: name, write: {column_order: reversed}, codes: []}
    - {name: id, mode: id, write: {column_order: reversed}, codes: []}
    - {name: id_other_names, mode: id, write: {column_names: display}, codes: [7202]}
schema: {a: int, s: "struct<x int, y int>", part: string}
partition_by: [part]
properties: {delta.enableChangeDataFeed: true, delta.columnMapping.mode: "{{ files.mode }}"}
write: "{{ files.write }}"
versions: latest
commits:
  - append: [[1, [2, 3], p], [4, [5, 6], q]]
  - alter: {rename_columns: {a: id, part: zone}}
  - update: {set: {id: 7}, where: id = 1}
  - delete: zone = 'q'
reads:
  - name: after_the_rename
    changes: {from: 2}
    expect:
      rows:
        - [1, [2, 3], p, update_preimage, 2, 2024-01-01T00:00:02Z]
        - [7, [2, 3], p, update_postimage, 2, 2024-01-01T00:00:02Z]
        - [4, [5, 6], q, delete, 3, 2024-01-01T00:00:03Z]
diagnostics: "{{ files.codes }}"
