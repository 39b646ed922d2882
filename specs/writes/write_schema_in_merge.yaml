# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge that evolves the schema adds the source's columns that a clause sets, and no others.
covers: [meta.replace, data.missing-column]
tags: [writer]
# Row 2 is copied, and row 3 is in a file that stays. Catches a writer that adds `op`, which only a condition
# reads, or fills the new column in inserted rows alone, or nulls `name` because the source lacks it.
matrix:
  clauses:
    - {name: star, columns: "id, age", update: "SET *", insert: "*"}
    - {name: named, columns: "id, age, op", update: SET age = s.age, insert: "(id, age) VALUES (s.id, s.age)"}
schema: id INT, name STRING
versions: latest
commits:
  - append: {files: [[[1, a], [2, b]], [[3, c]]]}
  - sql: |
      MERGE WITH SCHEMA EVOLUTION INTO t
      USING (SELECT {{ clauses.columns }} FROM VALUES (1, 10, 'U'), (4, 40, 'I') AS v(id, age, op)) s
      ON t.id = s.id
      WHEN MATCHED {{ "AND s.op = 'U'" if clauses.name == 'named' else '' }} THEN UPDATE {{ clauses.update }}
      WHEN NOT MATCHED THEN INSERT {{ clauses.insert }}
    expect: {rows: [[1, a, 10], [2, b, null], [3, c, null], [4, null, 40]]}
