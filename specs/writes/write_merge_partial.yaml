# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A column that a merge's insert leaves out gets its default or its generated value.
covers: [default.write, generated.enforce]
tags: [writer]
# Catches a writer that inserts null there, or takes the source's column of that name. The update catches one
# that resets a column to its default, or leaves a generated value stale.
matrix:
  column:
    - {name: plain, is: {type: int}, rows: [[1, 11, 20], [2, 30, null]]}
    - {name: default, is: {type: int, default: "7"}, rows: [[1, 11, 20], [2, 30, 7]]}
    - {name: generated, is: {type: int, generated: n * 2}, rows: [[1, 11, 22], [2, 30, 60]]}
schema: {id: int, n: int, extra: "{{ column.is }}"}
versions: latest
commits:
  - append: [[1, 10, 20]]
  - sql: |
      MERGE INTO t USING (SELECT * FROM VALUES (1, 11, -1), (2, 30, -1) AS v(id, n, extra)) s ON t.id = s.id
      WHEN MATCHED THEN UPDATE SET n = s.n
      WHEN NOT MATCHED THEN INSERT (n, id) VALUES (s.n, s.id)
    expect: {rows: "{{ column.rows }}"}
