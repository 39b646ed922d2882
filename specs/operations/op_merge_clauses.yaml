# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge does to matched and unmatched rows what its clauses say, and leaves all others.
covers: [replay.files]
tags: [writer]
# Catches a writer that loses a rewritten file's other rows, or inserts a matched row that it was told to ignore.
matrix:
  clauses:
    - {name: upsert, matched: update, other: insert, rows: [[1, a], [2, B], [3, c], [4, D]]}
    - {name: update_only, matched: update, other: ignore, rows: [[1, a], [2, B], [3, c]]}
    - {name: insert_only, matched: ignore, other: insert, rows: [[1, a], [2, b], [3, c], [4, D]]}
    - {name: delete_only, matched: delete, other: ignore, rows: [[1, a], [3, c]]}
    - {name: delete_insert, matched: delete, other: insert, rows: [[1, a], [3, c], [4, D]]}
schema: {id: int, word: string}
versions: latest
commits:
  - append: {files: [[[1, a], [2, b]], [[3, c]]]}
  - merge: {key: [id], when_matched: "{{ clauses.matched }}", when_not_matched: "{{ clauses.other }}", rows: [[2, B], [4, D]]}
    expect: {rows: "{{ clauses.rows }}"}
