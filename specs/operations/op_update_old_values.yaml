# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Every assignment of an update sees the old row, and rows with a null condition stay.
covers: [replay.files]
tags: [writer]
# Catches a writer that assigns one column after another, tests the condition on new values, or cannot set null.
matrix:
  vectors: [false, true]
schema: {a: int, b: int}
properties: {delta.enableDeletionVectors: "{{ vectors }}"}
versions: latest
commits:
  - append: [[1, 2], [4, 3], [null, 5], [6, 9]]
  - update: {set: {a: b, b: a}, where: a < b}
  - update: {set: {b: null}, where: a = 9}
    expect: {rows: [[2, 1], [4, 3], [null, 5], [9, null]]}
