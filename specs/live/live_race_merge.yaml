# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge that loses its version to a rival leaves the rows of one order of the two.
covers: [log.no-overwrite, replay.unique-path, file.dv-swap, check.enforce, rt.above-mark, ict.first]
# The merge updates row 1, which shares a file with row 2, and inserts row 5. Catches a writer that commits
# its stale copy of that file, or inserts a key that the rival's merge has inserted.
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
    engine: &write {merge: {key: [id], rows: [[1, 50, a], [5, 55, a]]}}
    meanwhile: [{append: [[5, 51, a]]}]
    expect: {done: [{count: 5, none: n = 51}, {count: 6, contains: [[5, 51, a], [5, 55, a]]}]}
  - name: meets_delete
    engine: *write
    meanwhile: [{delete: id = 2}]
    expect: {done: {rows: [[1, 50, a], [3, 30, a], [4, 40, b], [5, 55, a]]}}
  - name: meets_update
    engine: *write
    meanwhile: [{update: {set: {n: n + 1}, where: id <= 2}}]
    expect:
      done: [{count: 5, contains: [[1, 50, a], [2, 21, a]]}, {count: 5, contains: [[1, 51, a], [2, 21, a]]}]
  # The two remove no file in common, so a writer that compares only removed files leaves key 5 twice.
  - name: meets_merge
    engine: *write
    meanwhile: [{merge: {key: [id], rows: [[5, 51, a]]}}]
    expect: {done: [{count: 5, contains: [[5, 55, a]]}, {count: 5, contains: [[5, 51, a]]}]}
  - name: meets_overwrite
    engine: *write
    meanwhile: [{overwrite: [[1, 11, a], [6, 60, b]]}]
    expect: {done: {rows: [[1, 50, a], [5, 55, a], [6, 60, b]]}, refused: {rows: [[1, 11, a], [6, 60, b]]}}
  - name: meets_optimize
    engine: *write
    meanwhile: [optimize]
    expect: {done: {rows: [[1, 50, a], [2, 20, a], [3, 30, a], [4, 40, b], [5, 55, a]]}}
  # A writer that starts again with the schema that it first read copies row 2 without its note.
  - name: meets_schema
    engine: *write
    meanwhile: [{alter: {add_columns: {note: string}}}, {update: {values: {note: x}, where: id = 2}}]
    expect: {done: {count: 5, contains: [[1, 50, a, null], [2, 20, a, x]]}}
  - name: meets_constraint
    engine: *write
    meanwhile: [{alter: {add_constraints: {small: n < 52}}}]
    expect: {refused: {count: 4, all: n < 52}}
  # From here on a commit needs a timestamp, which the one that the engine has prepared lacks.
  - name: meets_protocol
    engine: *write
    meanwhile: [{alter: {set_properties: {delta.enableInCommitTimestamps: true}}}]
    expect: {done: {count: 5, contains: [[1, 50, a], [5, 55, a]]}}
  # A commit with a txn need not be a blind append. This one has looked for key 5, and found none.
  - name: meets_batch
    engine: *write
    meanwhile: [{merge: {key: [id], rows: [[4, 41, b], [5, 51, a]]}, txn: {app: loader, version: 1}}]
    expect: {done: {count: 5, contains: [[1, 50, a], [4, 41, b], [5, 55, a]]}}
