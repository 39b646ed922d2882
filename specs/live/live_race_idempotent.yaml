# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An append with a txn is kept, unless a rival has just recorded the same batch.
covers: [log.no-overwrite, txn.fields, replay.txn, check.enforce, ict.first]
source: https://github.com/delta-io/delta-kernel-rs/issues/1819
# Catches a writer that looks for its txn only before its first try, or only in appends, and one that drops
# the txn when it commits again or takes another application's for its own.
matrix:
  kind: table_kinds
schema: {id: int, n: int, part: string}
partition_by: "{{ kind.by }}"
properties: "{{ kind.properties }}"
commits:
  - append: {files: [[[1, 10, a], [2, 20, a]], [[3, 30, a]], [[4, 40, b]]]}
    txn: {app: loader, version: 1}
    expect: {count: 4, files: 3}
live:
  - name: meets_same_batch
    engine: &write {append: [[5, 50, a]], txn: {app: loader, version: 2}}
    meanwhile: [{append: [[5, 50, a]], txn: {app: loader, version: 2}}]
    expect: {done: &once {count: 5, exactly: {count: 1, where: id = 5}}, refused: *once}
  - name: meets_later_batch
    engine: *write
    meanwhile: [{append: [[6, 60, a]], txn: {app: loader, version: 3}}]
    expect: {done: {count: 5, none: id = 5}}
  - name: meets_append
    engine: *write
    meanwhile: [{append: [[6, 60, a]], txn: {app: other, version: 2}}]
    expect: {done: {count: 6, contains: [[5, 50, a], [6, 60, a]]}}
  - name: meets_delete
    engine: *write
    meanwhile: [{delete: id = 3, txn: {app: loader, version: 2}}]
    expect: {done: {rows: [[1, 10, a], [2, 20, a], [4, 40, b]]}}
  - name: meets_update
    engine: *write
    meanwhile: [{update: {set: {n: n + 1}, where: id = 2}}]
    expect: {done: {count: 5, contains: [[2, 21, a], [5, 50, a]]}}
  - name: meets_merge
    engine: *write
    meanwhile: [{merge: {key: [id], rows: [[2, 21, a], [5, 50, a]]}, txn: {app: loader, version: 2}}]
    expect: {done: *once}
  # An overwrite takes the rows of batch 1 away, and leaves its txn.
  - name: meets_overwrite
    engine: *write
    meanwhile: [{overwrite: [[6, 60, b]]}]
    expect: {done: {rows: [[5, 50, a], [6, 60, b]]}}
  - name: meets_optimize
    engine: *write
    meanwhile: [optimize]
    expect: {done: *once}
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
    expect: {done: *once}
