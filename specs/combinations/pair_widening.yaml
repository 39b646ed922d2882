# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A widened column is converted under mapping, vectors and row tracking, also after a rename.
covers: [widen.read, widen.preserve, cm.stable, cm.log-names, dv.apply, rt.read-id]
# Catches a reader that finds the type to convert to by the file's column name, or skips conversion where it filters rows.
matrix:
  other: # The feature that is on beside type widening.
    - {name: name, mode: name, vectors: false, tracking: false}
    - {name: id, mode: id, vectors: false, tracking: false}
    - {name: vectors, mode: none, vectors: true, tracking: false}
    - {name: tracking, mode: none, vectors: false, tracking: true}
schema: {id: int, n: short, list: "array<struct<d decimal(4,1)>>"}
properties:
  delta.enableTypeWidening: true
  delta.columnMapping.mode: "{{ other.mode }}"
  delta.enableDeletionVectors: "{{ other.vectors }}"
  delta.enableRowTracking: "{{ other.tracking }}"
versions: latest
commits:
  - append: {files: [[[1, -1, [[0.5]]], [2, 2, null]], [[3, 3, [[-1.5]]]]]}
  - alter: {change_type: {n: "decimal(12,2)", list.element.d: "decimal(8,3)"}}
  - alter: {rename_columns: {list: items}}
    when: "{{ other.mode != 'none' }}"
  - append: [[4, 0.25, [[0.125]]]]
  - delete: id = 2
    expect: {rows: [[1, -1, [[0.5]]], [3, 3, [[-1.5]]], [4, 0.25, [[0.125]]]]}
reads:
  - {name: filtered, where: n > 2.5, columns: [id], expect: {rows: [3]}}
  - name: ids
    when: "{{ other.tracking }}"
    columns: [n, _metadata.row_id]
    expect: {rows: [[-1, 0], [3, 2], [0.25, 3]]}
