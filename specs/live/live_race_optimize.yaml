# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A compaction that loses its version to a rival leaves the rows as the rival made them.
covers: [log.no-overwrite, add.no-data-change, replay.unique-path, rt.above-mark, ict.first]
source: https://github.com/delta-io/delta-rs/pull/2208
# The compacted file holds rows 1 to 3 as they were. Catches a writer that commits it after a rival has
# changed one of them, and one that also removes files that it has not read.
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
    engine: optimize
    meanwhile: [{append: [[6, 60, a]]}]
    expect: {done: {count: 5, contains: [[6, 60, a]]}}
  # With deletion vectors the file keeps its path, so a writer that compares paths alone sees no change.
  - name: meets_delete
    engine: optimize
    meanwhile: [{delete: id = 2}]
    expect: {done: {rows: [[1, 10, a], [3, 30, a], [4, 40, b]]}}
  - name: meets_update
    engine: optimize
    meanwhile: [{update: {set: {n: n + 1}, where: id = 2}}]
    expect: {done: {rows: [[1, 10, a], [2, 21, a], [3, 30, a], [4, 40, b]]}}
  - name: meets_merge
    engine: optimize
    meanwhile: [{merge: {key: [id], rows: [[3, 31, a], [6, 60, a]]}}]
    expect: {done: {count: 5, contains: [[3, 31, a], [6, 60, a]]}}
  - name: meets_overwrite
    engine: optimize
    meanwhile: [{overwrite: [[6, 60, b]]}]
    expect: {done: {rows: [[6, 60, b]]}}
  # Neither commit changes data, and yet the two together double the rows.
  - name: meets_optimize
    engine: optimize
    meanwhile: [optimize]
    expect: {done: {rows: [[1, 10, a], [2, 20, a], [3, 30, a], [4, 40, b]]}}
  # A writer that starts again with the schema that it first read copies row 2 without its note.
  - name: meets_schema
    engine: optimize
    meanwhile: [{alter: {add_columns: {note: string}}}, {update: {values: {note: x}, where: id = 2}}]
    expect: {done: {count: 4, contains: [[2, 20, a, x]]}}
  - name: meets_constraint
    engine: optimize
    meanwhile: [{alter: {add_constraints: {small: n < 45}}}]
  # From here on a commit needs a timestamp, which the one that the engine has prepared lacks.
  - name: meets_protocol
    engine: optimize
    meanwhile: [{alter: {set_properties: {delta.enableInCommitTimestamps: true}}}]
  # The rival removes a whole file and adds none.
  - name: meets_batch
    engine: optimize
    meanwhile: [{delete: id = 3, txn: {app: loader, version: 1}}]
    expect: {done: {rows: [[1, 10, a], [2, 20, a], [4, 40, b]]}}
