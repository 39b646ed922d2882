# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Rows that any clause of a merge updates keep their ids, also when they move to another partition.
covers: [rt.preserve, rt.preserved-tag, rt.stable-unique, rt.read-id, rt.read-version]
tags: [writer]
# Catches a writer that renumbers a row which it moves or copies, or that gives the copied row 4 a new
# version.
matrix:
  kind: [{name: rewritten, vectors: false}, {name: vectors, vectors: true}]
schema: id INT, part STRING
partition_by: [part]
properties: {delta.enableRowTracking: true, delta.enableDeletionVectors: "{{ kind.vectors }}"}
versions: latest
commits:
  - append: [[1, a], [2, a], [3, a], [4, a]]
  - sql: |
      MERGE INTO t USING (SELECT * FROM VALUES (1, 'gone'), (2, 'b') AS v(id, part)) s ON t.id = s.id
      WHEN MATCHED AND s.part = 'gone' THEN DELETE
      WHEN MATCHED THEN UPDATE SET part = s.part
      WHEN NOT MATCHED BY SOURCE AND t.id = 3 THEN UPDATE SET part = 'c'
    expect:
      rows: [[2, b], [3, c], [4, a]]
      log: [{action: commitInfo, has: {tags.delta.rowTracking.preserved: "true"}}]
reads:
  - name: ids
    columns: [id, _metadata.row_id, _metadata.row_commit_version]
    expect: {rows: [[2, 1, 1], [3, 2, 1], [4, 3, 0]]}
