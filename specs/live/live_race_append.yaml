# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An append that loses its version to a rival is there once or not at all, beside the rival's work.
covers: [log.no-overwrite, log.versions, check.enforce, rt.above-mark, ict.first]
source: https://github.com/delta-io/delta/issues/1830
# Catches a writer that replaces the rival's commit, gives its rows the row ids that the rival took, or
# commits again without looking at the rival's schema, constraints and protocol.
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
    engine: &write {append: [[5, 50, a]]}
    meanwhile: [{append: [[6, 60, a]]}]
    expect: {done: {count: 6, contains: [[5, 50, a], [6, 60, a]]}}
  - name: meets_delete
    engine: *write
    meanwhile: [{delete: n > 15}]
    expect: {done: [{rows: [[1, 10, a], [5, 50, a]]}, {rows: [[1, 10, a]]}], refused: {rows: [[1, 10, a]]}}
  - name: meets_update
    engine: *write
    meanwhile: [{update: {set: {n: n + 1}, where: id > 1}}]
    expect: {done: {count: 5, contains: [[2, 21, a], [5, 50, a]]}}
  - name: meets_merge
    engine: *write
    meanwhile: [{merge: {key: [id], rows: [[1, 11, a], [5, 51, a]]}}]
    expect: {done: [{count: 6, contains: [[5, 50, a], [5, 51, a]]}, {count: 5, none: n = 50}]}
  - name: meets_overwrite
    engine: *write
    meanwhile: [{overwrite: [[6, 60, b]]}]
    expect: {done: {rows: [[5, 50, a], [6, 60, b]]}, refused: {rows: [[6, 60, b]]}}
  - name: meets_optimize
    engine: *write
    meanwhile: [optimize]
    expect: {done: {count: 5, contains: [[5, 50, a]]}}
  # The file that the engine has written does not fit the new type of n.
  - name: meets_schema
    engine: *write
    meanwhile: [{overwrite: {schema: {id: int, n: date, part: string}, rows: [[6, 2024-06-01, b]]}}]
    expect: {refused: {rows: [[6, 2024-06-01, b]]}}
  - name: meets_constraint
    engine: *write
    meanwhile: [{alter: {add_constraints: {small: n < 45}}}]
    expect: {refused: {count: 4, all: n < 45}}
  # From here on a commit needs a timestamp, which the one that the engine has prepared lacks.
  - name: meets_protocol
    engine: *write
    meanwhile: [{alter: {set_properties: {delta.enableInCommitTimestamps: true}}}]
    expect: {done: {count: 5, contains: [[5, 50, a]]}}
  # The engine records no txn, so the rival's equal row is not a reason to drop its own.
  - name: meets_batch
    engine: *write
    meanwhile: [{append: [[5, 50, a]], txn: {app: loader, version: 1}}]
    expect: {done: {count: 6, exactly: {count: 2, where: id = 5}}}
