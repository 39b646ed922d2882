# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A delete that loses its version to a rival brings no row back and doubles none.
covers: [log.no-overwrite, replay.unique-path, file.dv-swap, meta.replace, rt.above-mark, ict.first]
source: https://github.com/delta-io/delta/pull/7163
# Rows 1 and 2 share a file. A writer that commits again unchecked, after a rival has replaced that file,
# leaves two copies of it, or two deletion vectors on it.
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
    engine: &write {delete: id = 1}
    meanwhile: [{append: [[1, 11, a], [6, 60, a]]}]
    expect: {done: [{count: 4, none: id = 1}, {count: 5, contains: [[1, 11, a]], none: n = 10}]}
  - name: meets_delete
    engine: *write
    meanwhile: [{delete: id = 2}]
    expect: {done: {rows: [[3, 30, a], [4, 40, b]]}, refused: {rows: [[1, 10, a], [3, 30, a], [4, 40, b]]}}
  - name: meets_update
    engine: *write
    meanwhile: [{update: {set: {n: n + 1}, where: id = 2}}]
    expect: {done: {rows: [[2, 21, a], [3, 30, a], [4, 40, b]]}}
  - name: meets_merge
    engine: *write
    meanwhile: [{merge: {key: [id], rows: [[2, 21, a], [6, 60, a]]}}]
    expect: {done: {rows: [[2, 21, a], [3, 30, a], [4, 40, b], [6, 60, a]]}}
  - name: meets_overwrite
    engine: *write
    meanwhile: [{overwrite: [[1, 11, a], [6, 60, b]]}]
    expect: {done: [{rows: [[6, 60, b]]}, {rows: [[1, 11, a], [6, 60, b]]}]}
  - name: meets_optimize
    engine: *write
    meanwhile: [optimize]
    expect: {done: {rows: [[2, 20, a], [3, 30, a], [4, 40, b]]}, refused: {count: 4}}
  # A writer that starts again with the schema that it first read copies row 2 without its note.
  - name: meets_schema
    engine: *write
    meanwhile: [{alter: {add_columns: {note: string}}}, {update: {values: {note: x}, where: id = 2}}]
    expect: {done: {count: 3, contains: [[2, 20, a, x]]}}
  - name: meets_constraint
    engine: *write
    meanwhile: [{alter: {add_constraints: {small: n < 45}}}]
    expect: {done: {count: 3, none: id = 1}}
  # From here on a commit needs a timestamp, which the one that the engine has prepared lacks.
  - name: meets_protocol
    engine: *write
    meanwhile: [{alter: {set_properties: {delta.enableInCommitTimestamps: true}}}]
    expect: {done: {count: 3, none: id = 1}}
  # The rival replaces another file, so the engine may go on, but not with the row ids that it had chosen.
  - name: meets_batch
    engine: *write
    meanwhile: [{update: {set: {n: n + 1}, where: id = 4}, txn: {app: loader, version: 1}}]
    expect: {done: {rows: [[2, 20, a], [3, 30, a], [4, 41, b]]}}
