# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A writer does not give out the identity values that a rival has just taken.
covers: [identity.values, identity.mark, meta.replace]
# The rival takes 3 and 4. Catches a writer that keeps the values that it chose, or moves the mark back.
schema:
  id: {type: long, identity: {start: 1, step: 1}}
  word: string
commits:
  - append: [{word: a}, {word: b}]
    expect: {rows: [[1, a], [2, b]]}
live:
  - name: append_meets_append
    engine: {append: [{word: e}]}
    meanwhile: &rival [{append: [{word: c}, {word: d}]}]
    expect: {done: {rows: [[1, a], [2, b], [3, c], [4, d], [5, e]]}}
  - {name: merge_meets_append, engine: {merge: {key: [word], rows: [{word: e}]}}, meanwhile: *rival}
  - {name: property_meets_append, engine: {alter: {set_properties: {team: sales}}}, meanwhile: *rival}
