# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An identity column that allows it holds given values, also repeated ones and ones beyond the mark.
covers: [identity.explicit, identity.metadata]
# Catches a reader that takes the start and the mark for bounds, or the column for unique.
schema:
  id: {type: long, identity: {allow_explicit: true}}
  word: string
versions: latest
commits:
  - append: [{word: a}]
  - append: [[1, b], [-5, c], [1000, d]]
    expect: {rows: [[1, a], [1, b], [-5, c], [1000, d]]}
reads:
  - {name: outside, where: id < 1 OR id > 1, columns: [word], expect: {rows: [c, d]}}
