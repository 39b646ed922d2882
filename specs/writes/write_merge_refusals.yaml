# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge refuses two source rows for one row of the table, and a null for a `not null` column.
covers: [schema.field, invariant.enforce]
tags: [writer]
source: https://github.com/delta-io/delta-rs/issues/2961
# Catches a writer that picks one of the two or keeps both, or checks for null only in an append. The last
# merge catches one that refuses two matches where it only inserts.
schema: {id: int, n: int not null}
versions: latest
commits:
  - append: [[1, 0]]
    refuses:
      - merge: {key: [id], rows: [[1, 1], [1, 2]]}
      - merge: {key: [id], rows: [[2, null]]}
      - merge: {key: [id], rows: [[1, null]]}
      - merge: {key: [id], rows: [[2, 5]], when_not_matched: [{set: {id: source.id}}]}
  - merge: {key: [id], rows: [[1, 1], [1, 2], [2, 3]], when_matched: ignore}
    expect: {rows: [[1, 0], [2, 3]]}
