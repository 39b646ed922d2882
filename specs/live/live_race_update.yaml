# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An update that loses its version to a rival leaves the rows of one order of the two.
covers: [log.no-overwrite, replay.unique-path, file.dv-swap, check.enforce, rt.above-mark, ict.first]
source: https://github.com/trinodb/trino/issues/29361
# Rows 1 and 2 share a file. Catches a writer that commits its stale copy of that file, and one that gives up
# and then deletes the file itself along with those that it wrote.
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
    engine: &write {update: {set: {n: n + 40}, where: id = 1}}
    meanwhile: [{append: [[1, 11, a]]}]
    expect:
      done: [{count: 5, contains: [[1, 50, a], [1, 51, a]]}, {count: 5, contains: [[1, 50, a], [1, 11, a]]}]
  - name: meets_delete
    engine: *write
    meanwhile: [{delete: id = 1}]
    expect: {done: {rows: [[2, 20, a], [3, 30, a], [4, 40, b]]}}
  # Either order gives another number, and a lost update gives 50 or 20.
  - name: meets_update
    engine: *write
    meanwhile: [{update: {set: {n: n * 2}, where: id = 1}}]
    expect:
      done: [{count: 4, contains: [[1, 60, a]]}, {count: 4, contains: [[1, 100, a]]}]
      refused: {count: 4, contains: [[1, 20, a]]}
  - name: meets_merge
    engine: *write
    meanwhile: [{merge: {key: [id], rows: [[2, 21, a], [6, 60, a]]}}]
    expect: {done: {rows: [[1, 50, a], [2, 21, a], [3, 30, a], [4, 40, b], [6, 60, a]]}}
  - name: meets_overwrite
    engine: *write
    meanwhile: [{overwrite: [[1, 11, a], [6, 60, b]]}]
    expect: {done: [{rows: [[1, 51, a], [6, 60, b]]}, {rows: [[1, 11, a], [6, 60, b]]}]}
  - name: meets_optimize
    engine: *write
    meanwhile: [optimize]
    expect: {done: {rows: [[1, 50, a], [2, 20, a], [3, 30, a], [4, 40, b]]}}
  # A writer that starts again with the schema that it first read writes row 1 without its note.
  - name: meets_schema
    engine: *write
    meanwhile: [{alter: {add_columns: {note: string}}}, {update: {values: {note: x}, where: id = 1}}]
    expect: {done: {count: 4, contains: [[1, 50, a, x]]}}
  - name: meets_constraint
    engine: *write
    meanwhile: [{alter: {add_constraints: {small: n < 45}}}]
    expect: {refused: {count: 4, all: n < 45}}
  # From here on a commit needs a timestamp, which the one that the engine has prepared lacks.
  - name: meets_protocol
    engine: *write
    meanwhile: [{alter: {set_properties: {delta.enableInCommitTimestamps: true}}}]
    expect: {done: {count: 4, contains: [[1, 50, a]]}}
  # The rival replaces another file, so the engine may go on, but not with the row ids that it had chosen.
  - name: meets_batch
    engine: *write
    meanwhile: [{update: {set: {n: n + 1}, where: id = 4}, txn: {app: loader, version: 1}}]
    expect: {done: {rows: [[1, 50, a], [2, 20, a], [3, 30, a], [4, 41, b]]}}
