# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge's change files have each row that a clause took, and no other.
covers: [cdc.enabled, cdc.change-type, cdc.exclusive]
tags: [writer]
# Rows 3, 6 and 8 each reach a clause whose condition is false. Catches a writer that records those, gives a
# deleted row the source's values, or records nothing for the rows that the source does not match.
matrix:
  kind: [{name: rewritten, vectors: false}, {name: vectors, vectors: true}]
schema: id INT, n INT
properties: {delta.enableChangeDataFeed: true, delta.enableDeletionVectors: "{{ kind.vectors }}"}
versions: latest
commits:
  - append: [[1, 10], [2, 20], [3, 30], [4, 40], [5, 50], [6, 60]]
  - sql: |
      MERGE INTO t USING (SELECT * FROM VALUES (1, -1), (2, 21), (3, 0), (7, 70), (8, 0) AS v(id, n)) s
      ON t.id = s.id
      WHEN MATCHED AND s.n < 0 THEN DELETE
      WHEN MATCHED AND s.n > 0 THEN UPDATE SET *
      WHEN NOT MATCHED AND s.n > 0 THEN INSERT *
      WHEN NOT MATCHED BY SOURCE AND t.id = 4 THEN DELETE
      WHEN NOT MATCHED BY SOURCE AND t.id = 5 THEN UPDATE SET n = 0
    expect: {rows: [[2, 21], [3, 30], [5, 0], [6, 60], [7, 70]]}
reads:
  - name: merged
    changes: {from: 1, to: 1}
    expect:
      rows: [[1, 10, delete, 1], [2, 20, update_preimage, 1], [2, 21, update_postimage, 1],
             [4, 40, delete, 1], [5, 50, update_preimage, 1], [5, 0, update_postimage, 1],
             [7, 70, insert, 1]]
