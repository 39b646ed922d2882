# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge may join with no equality, so that one source row matches in several files.
covers: [replay.files]
tags: [writer]
# Catches a writer that stops at a source row's first match, skips files as if the join were on equal values,
# or inserts a source row once for each row that it does not match.
schema: id INT, band STRING
versions: latest
commits:
  - append: {files: [[[1, none], [2, none]], [[3, none], [4, none]], [[8, none]]]}
  - sql: |
      MERGE INTO t USING VALUES (2, 4, 'a'), (7, 9, 'b'), (20, 30, 'c') AS s(low, high, band)
      ON t.id >= s.low AND t.id < s.high
      WHEN MATCHED THEN UPDATE SET band = s.band
      WHEN NOT MATCHED THEN INSERT (id, band) VALUES (s.low, s.band)
    expect: {rows: [[1, none], [2, a], [3, a], [4, none], [8, b], [20, c]]}
