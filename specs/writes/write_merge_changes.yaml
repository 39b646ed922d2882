# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: One merge applies a batch of deletes, updates and inserts, as its source's own column says.
covers: [replay.files, file.once-per-type]
tags: [writer]
# The first file loses one row to the delete and one to the update. Catches a writer that handles each clause
# apart and so adds that file twice, or that inserts the delete of a row which was never there.
matrix:
  kind:
    - {name: plain, properties: {}}
    - {name: vectors, properties: {delta.enableDeletionVectors: true}}
    - {name: mapped, properties: {delta.columnMapping.mode: name}}
schema: id INT, name STRING, visits INT
properties: "{{ kind.properties }}"
versions: latest
commits:
  - append: {files: [[[1, a, 10], [2, b, 20], [3, c, 30]], [[4, d, 40]]]}
  - sql: |
      MERGE INTO t
      USING VALUES ('D', 1, 'x'), ('U', 2, 'B'), ('I', 5, 'e'), ('D', 6, 'x') AS s(op, id, name)
      ON t.id = s.id
      WHEN MATCHED AND s.op = 'D' THEN DELETE
      WHEN MATCHED THEN UPDATE SET name = s.name, visits = t.visits + 1
      WHEN NOT MATCHED AND s.op <> 'D' THEN INSERT (id, name, visits) VALUES (s.id, s.name, 1)
    expect: {rows: [[2, B, 21], [3, c, 30], [4, d, 40], [5, e, 1]]}
