# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A constraint is not added over a row that a rival has just written and that breaks it.
covers: [log.no-overwrite, check.enforce, meta.replace, ict.first]
# Catches a writer that checks only the rows that it first read, or takes a blind append to be harmless, and
# one that commits the metadata that it prepared over the rival's.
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
    engine: &write {alter: {add_constraints: {small: n < 45}}}
    meanwhile: [{append: [[6, 60, a]]}]
    expect: {refused: {count: 5, any: n = 60}}
  - name: meets_delete
    engine: *write
    meanwhile: [{delete: id = 2}]
    expect: {done: {rows: [[1, 10, a], [3, 30, a], [4, 40, b]]}}
  - name: meets_update
    engine: *write
    meanwhile: [{update: {values: {n: 60}, where: id = 2}}]
    expect: {refused: {count: 4, any: n = 60}}
  # A constraint that is null is broken too, though no bound in the statistics shows it.
  - name: meets_merge
    engine: *write
    meanwhile: [{merge: {key: [id], rows: [[6, null, a]]}}]
    expect: {refused: {count: 5, any: n IS NULL}}
  - name: meets_overwrite
    engine: *write
    meanwhile: [{overwrite: [[6, 60, b]]}]
    expect: {refused: {rows: [[6, 60, b]]}}
  - name: meets_optimize
    engine: *write
    meanwhile: [optimize]
  - name: meets_schema
    engine: *write
    meanwhile: [{alter: {add_columns: {note: string}}}]
    expect: {done: {count: 4, all: note IS NULL}}
  - name: meets_constraint
    engine: *write
    meanwhile: [{alter: {add_constraints: {positive: n > 0}}}]
  - name: meets_protocol
    engine: *write
    meanwhile: [{alter: {set_properties: {delta.enableInCommitTimestamps: true}}}]
  - name: meets_batch
    engine: *write
    meanwhile: [{append: [[6, 60, b]], txn: {app: loader, version: 1}}]
    expect: {refused: {count: 5, any: n = 60}}
