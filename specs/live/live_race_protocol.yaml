# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A change of the protocol or of a property keeps whatever a rival has just committed.
covers: [log.no-overwrite, protocol.no-removal, protocol.upgrade, meta.replace]
# Catches a writer that commits the protocol or the metadata that it prepared, without the features, columns
# and constraints that the rival has added. A rival that changes only rows must keep its commit.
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
    engine: &property {alter: {set_properties: {delta.logRetentionDuration: interval 60 days}}}
    meanwhile: [{evolve: {add_columns: {note: string}}, append: [[6, 60, a, x]]}]
    expect: {done: {count: 5, contains: [[6, 60, a, x]]}}
  # The table may become append-only after the delete, but that does not undo it.
  - name: meets_delete
    engine: {alter: {set_properties: {delta.appendOnly: true}}}
    meanwhile: [{delete: id = 2}]
    expect: {done: {rows: [[1, 10, a], [3, 30, a], [4, 40, b]]}}
  - name: meets_update
    engine: &feature {alter: {add_features: [timestampNtz]}}
    meanwhile: [{update: {set: {n: n + 1}, where: id = 2}}]
    expect: {done: {count: 4, contains: [[2, 21, a]]}}
  - name: meets_merge
    engine: *property
    meanwhile: [{evolve: {add_columns: {note: string}}, merge: {key: [id], rows: [[2, 21, a, x]]}}]
    expect: {done: {count: 4, contains: [[2, 21, a, x]]}}
  - name: meets_overwrite
    engine: *property
    meanwhile: [{overwrite: {schema: {id: int, n: date, part: string}, rows: [[6, 2024-06-01, b]]}}]
    expect: {done: {rows: [[6, 2024-06-01, b]]}}
  - name: meets_optimize
    engine: *feature
    meanwhile: [optimize]
  - name: meets_schema
    engine: *property
    meanwhile: [{alter: {add_columns: {note: string}}}]
    expect: {done: {count: 4, all: note IS NULL}}
  # The constraint brings the feature checkConstraints, which the engine's list of features may lack.
  - name: meets_constraint
    engine: *feature
    meanwhile: [{alter: {add_constraints: {small: n < 45}}}]
  # The rival's commit has a protocol and no metaData.
  - name: meets_protocol
    engine: *feature
    meanwhile: [{alter: {add_features: [vacuumProtocolCheck]}}]
  - name: meets_property
    engine: *property
    meanwhile: [{alter: {set_properties: {team: sales}}}]
  - name: meets_batch
    engine: *property
    meanwhile: [{append: [[6, 60, a]], txn: {app: loader, version: 1}}]
    expect: {done: {count: 5, contains: [[6, 60, a]]}}
