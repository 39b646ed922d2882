# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An overwrite that loses its version to a rival leaves none of the rows that it was to replace.
covers: [log.no-overwrite, replay.files, meta.replace, check.enforce, rt.above-mark, ict.first]
source: https://github.com/delta-io/delta-rs/issues/3622
# Catches a writer that removes only the files that it first saw, so that old rows live on in the rival's
# copies. `all` overwrites the whole table, and `where` only the rows of part a.
matrix:
  kind: table_kinds
schema: {id: int, n: int, part: string}
partition_by: "{{ kind.by }}"
properties: "{{ kind.properties }}"
commits:
  - append: {files: [[[1, 10, a], [2, 20, a]], [[3, 30, a]], [[4, 40, b]]]}
    expect: {count: 4, files: 3}
live:
  - name: all_meets_append
    engine: &all {overwrite: [[5, 50, a]]}
    meanwhile: &append [{append: [[6, 60, a], [7, 70, b]]}]
    expect: {done: [{rows: [[5, 50, a]]}, {rows: [[5, 50, a], [6, 60, a], [7, 70, b]]}]}
  - name: where_meets_append
    engine: &where {overwrite: {where: part = 'a', rows: [[5, 50, a]]}}
    meanwhile: *append
    expect: {done: [{rows: [[4, 40, b], [5, 50, a], [7, 70, b]]}, {count: 4, all: id >= 4}]}

  - name: all_meets_delete
    engine: *all
    meanwhile: &delete [{delete: id = 2}]
    expect: &only_new {done: {rows: [[5, 50, a]]}}
  - name: where_meets_delete
    engine: *where
    meanwhile: *delete
    expect: &new_and_b {done: {rows: [[4, 40, b], [5, 50, a]]}}

  - name: all_meets_update
    engine: *all
    meanwhile: [{update: {set: {n: n + 1}, where: id = 2}}]
    expect: *only_new
  # The rival moves a row into the part that is replaced, and out of a file that the engine does not remove.
  - name: where_meets_update
    engine: *where
    meanwhile: [{update: {set: {part: "'a'", n: n + 1}, where: id >= 4}}]
    expect: {done: [{rows: [[5, 50, a]]}, {rows: [[4, 41, a], [5, 51, a]]}]}

  - name: all_meets_merge
    engine: *all
    meanwhile: &merge [{merge: {key: [id], rows: [[5, 51, a]]}}]
    expect: {done: [{rows: [[5, 50, a]]}, {rows: [[5, 51, a]]}]}
  - name: where_meets_merge
    engine: *where
    meanwhile: *merge
    expect: {done: [{rows: [[4, 40, b], [5, 50, a]]}, {rows: [[4, 40, b], [5, 51, a]]}]}

  - name: all_meets_overwrite
    engine: *all
    meanwhile: [{overwrite: [[6, 60, b]]}]
    expect: {done: {rows: [[5, 50, a]]}, refused: {rows: [[6, 60, b]]}}
  - name: where_meets_overwrite
    engine: *where
    meanwhile: [{overwrite: {where: part = 'a', rows: [[6, 60, a]]}}]
    expect: {done: {rows: [[4, 40, b], [5, 50, a]]}, refused: {rows: [[4, 40, b], [6, 60, a]]}}

  - {name: all_meets_optimize, engine: *all, meanwhile: [optimize], expect: *only_new}
  - {name: where_meets_optimize, engine: *where, meanwhile: [optimize], expect: *new_and_b}

  # A writer that puts the metadata that it read into every overwrite takes the new column away.
  - name: all_meets_schema
    engine: *all
    meanwhile: [{alter: {add_columns: {note: string}}}]
    expect: {done: {rows: [[5, 50, a, null]]}}
  - name: where_meets_schema
    engine: *where
    meanwhile: [{overwrite: {schema: {id: int, n: date, part: string}, rows: [[6, 2024-06-01, b]]}}]
    expect: {refused: {rows: [[6, 2024-06-01, b]]}}

  - name: all_meets_constraint
    engine: *all
    meanwhile: &constraint [{alter: {add_constraints: {small: n < 45}}}]
    expect: &unchanged {refused: {count: 4, all: n < 45}}
  - {name: where_meets_constraint, engine: *where, meanwhile: *constraint, expect: *unchanged}

  # From here on a commit needs a timestamp, which the one that the engine has prepared lacks.
  - name: all_meets_protocol
    engine: *all
    meanwhile: &protocol [{alter: {set_properties: {delta.enableInCommitTimestamps: true}}}]
    expect: *only_new
  - {name: where_meets_protocol, engine: *where, meanwhile: *protocol, expect: *new_and_b}

  - name: all_meets_batch
    engine: *all
    meanwhile: &batch [{update: {set: {n: n + 1}, where: id = 4}, txn: {app: loader, version: 1}}]
    expect: *only_new
  - {name: where_meets_batch, engine: *where, meanwhile: *batch, expect: {done: {count: 2, any: n = 41}}}
