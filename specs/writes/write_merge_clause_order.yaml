# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: Of a merge's clauses, a row takes the first whose condition is true, and only that one.
covers: [replay.files]
tags: [writer]
# Rows 1, 3 and 5 fit two clauses each. Catches a writer that takes the last, takes both, or deletes first.
schema: id INT, took STRING
versions: latest
commits:
  - append: [[1, none], [2, none], [3, none], [4, none]]
  - sql: |
      MERGE INTO t USING VALUES (1, 20), (2, 10), (5, 20), (6, 10) AS s(id, n) ON t.id = s.id
      WHEN MATCHED AND s.n >= 20 THEN UPDATE SET took = 'first'
      WHEN MATCHED AND s.n >= 10 THEN DELETE
      WHEN NOT MATCHED AND s.n >= 20 THEN INSERT (id, took) VALUES (s.id, 'first')
      WHEN NOT MATCHED THEN INSERT (id, took) VALUES (s.id, 'second')
      WHEN NOT MATCHED BY SOURCE AND t.id = 3 THEN UPDATE SET took = 'first'
      WHEN NOT MATCHED BY SOURCE THEN DELETE
    expect: {rows: [[1, first], [3, first], [5, first], [6, second]]}
