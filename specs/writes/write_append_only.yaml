# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: An append-only table refuses every way to remove a row, and takes a merge that only inserts.
covers: [append-only]
tags: [writer]
# Catches a writer that looks at `delta.appendOnly` in a delete and an update, but not on its other paths.
schema: id INT, part STRING
partition_by: [part]
properties: {delta.appendOnly: true}
versions: latest
commits:
  - append: [[1, a], [2, b]]
    refuses:
      - sql: TRUNCATE TABLE t
      - overwrite: {dynamic: true, rows: [[3, a]]}
      - merge: {key: [id], rows: [[1, a]], when_matched: ignore, when_not_matched_by_source: [delete]}
  - merge: {key: [id], rows: [[1, c], [3, c]], when_matched: ignore}
    expect: {rows: [[1, a], [2, b], [3, c]]}
