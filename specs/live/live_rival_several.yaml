# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer checks every commit that it has missed, wherever among them the conflict is.
covers: [log.no-overwrite, log.versions, replay.unique-path, check.enforce, replay.txn]
# Catches a writer that reads only the commit that took its version, or only the latest, or stops at the end
# of a page of the listing, or skips the commits that a new checkpoint or compaction file covers.
matrix:
  kind: {table_kinds: [plain, vectors]}
schema: {id: int}
properties: "{{ kind.properties }}"
commits:
  - append: {files: [[1, 2, 3], [4]]}
    expect: {rows: [1, 2, 3, 4]}
live:
  - name: first_conflicts
    engine: &delete {delete: id = 1}
    meanwhile: [{delete: id = 2}, {append: [6]}, {append: [7]}]
    expect: &both_deleted {done: {rows: [3, 4, 6, 7]}, refused: {rows: [1, 3, 4, 6, 7]}}
  - name: middle_conflicts
    engine: *delete
    meanwhile: [{append: [6]}, {delete: id = 2}, {append: [7]}]
    expect: *both_deleted
  - name: last_conflicts
    engine: *delete
    meanwhile: [{append: [6]}, {append: [7]}, {delete: id = 2}]
    expect: *both_deleted
  - name: conflict_under_checkpoint
    engine: *delete
    meanwhile: [{append: [6]}, {delete: id = 2, then: [checkpoint]}, {append: [7]}]
    expect: *both_deleted
  - name: conflict_under_compaction
    engine: *delete
    meanwhile: [{append: [6]}, {delete: id = 2}, {append: [7], then: [{compact_log: {from: 1}}]}]
    expect: *both_deleted
  - name: optimize_last_conflicts
    engine: optimize
    meanwhile: [{append: [6]}, {delete: id = 2, then: [checkpoint]}]
    expect: {done: {rows: [1, 3, 4, 6]}}
  - name: constraint_first
    engine: &append {append: [50]}
    meanwhile: [{alter: {add_constraints: {small: id < 45}}}, {append: [6]}]
    expect: &constrained {refused: {rows: [1, 2, 3, 4, 6]}}
  - name: constraint_last
    engine: *append
    meanwhile: [{append: [6]}, {alter: {add_constraints: {small: id < 45}}, then: [checkpoint]}]
    expect: *constrained
  - name: same_batch_first
    engine: &batch {append: [5], txn: {app: loader, version: 1}}
    meanwhile: [{append: [5], txn: {app: loader, version: 1}}, {append: [6], then: [checkpoint]}]
    expect: &once {done: {rows: [1, 2, 3, 4, 5, 6]}}
  - name: same_batch_last
    engine: *batch
    meanwhile: [{append: [6], txn: {app: other, version: 1}}, {append: [5], txn: {app: loader, version: 1}}]
    expect: *once
  - name: none_conflicts
    engine: {append: [5]}
    meanwhile: [{append: [6]}, {append: [7], then: [checkpoint]}, {append: [8]}]
    expect: {done: {rows: [1, 2, 3, 4, 5, 6, 7, 8]}}
