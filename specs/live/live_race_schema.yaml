# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Adding a column while a rival commits keeps the rival's rows, columns and rules.
covers: [log.no-overwrite, meta.replace, data.missing-column, ict.first]
# A metaData action replaces the last one whole, so a writer that commits the one that it prepared undoes any
# change that the rival made to the metadata. A rival that changes only rows must keep its commit.
matrix:
  kind: table_kinds
schema: {id: int, n: int, part: string}
partition_by: "{{ kind.by }}"
properties: "{{ kind.properties }}"
commits:
  - append: {files: [[[1, 10, a], [2, 20, a]], [[3, 30, a]], [[4, 40, b]]]}
    expect: {count: 4, files: 3}
live:
  - name: meets_append
    engine: &write {alter: {add_columns: {extra: long}}}
    meanwhile: [{evolve: {add_columns: {note: string}}, append: [[6, 60, a, x]]}]
    expect: {done: {count: 5, contains: [{id: 6, note: x}], all: extra IS NULL}}
  - name: meets_delete
    engine: *write
    meanwhile: [{delete: id = 2}]
    expect: {done: {rows: [[1, 10, a, null], [3, 30, a, null], [4, 40, b, null]]}}
  - name: meets_update
    engine: *write
    meanwhile: [{update: {set: {n: n + 1}, where: id = 2}}]
    expect: {done: {count: 4, contains: [[2, 21, a, null]]}}
  # The rival's column has the same name and another type, so no order has both.
  - name: meets_merge
    engine: *write
    meanwhile: [{evolve: {add_columns: {extra: string}}, merge: {key: [id], rows: [[2, 21, a, x]]}}]
    expect: {refused: {count: 4, contains: [[2, 21, a, x]]}}
  - name: meets_overwrite
    engine: *write
    meanwhile: [{overwrite: {schema: {id: int, n: date, part: string}, rows: [[6, 2024-06-01, b]]}}]
    expect: {done: {rows: [[6, 2024-06-01, b, null]]}, refused: {rows: [[6, 2024-06-01, b]]}}
  - name: meets_optimize
    engine: *write
    meanwhile: [optimize]
    expect: &added {done: {count: 4, all: extra IS NULL}}
  - name: meets_schema
    engine: *write
    meanwhile: [{alter: {add_columns: {note: string}}}]
    expect: {done: {count: 4, all: extra IS NULL AND note IS NULL}}
  - name: meets_constraint
    engine: *write
    meanwhile: [{alter: {add_constraints: {small: n < 45}}}]
    expect: *added
  - name: meets_protocol
    engine: *write
    meanwhile: [{alter: {set_properties: {delta.enableInCommitTimestamps: true}}}]
    expect: *added
  - name: meets_batch
    engine: *write
    meanwhile: [{append: [[6, 60, a]], txn: {app: loader, version: 1}}]
    expect: {done: {count: 5, contains: [[6, 60, a, null]]}}
