# yaml-language-server: $schema=../../out/schemas/spec.schema.json
description: A merge that deletes a row which two source rows match keeps every other row, and inserts every new one.
covers: [replay.files, cdc.enabled]
tags: [writer]
# Catches a writer that drops the second match by a row number, which inserted and copied rows share.
schema: {id: int}
properties:
  delta.enableChangeDataFeed: true
versions: latest
commits:
  - append: [1, 2, 3]
  - sql: |
      MERGE INTO t USING (SELECT * FROM VALUES (1), (1), (7), (8) AS v(id)) s ON t.id = s.id
      WHEN MATCHED THEN DELETE
      WHEN NOT MATCHED THEN INSERT *
    expect: {rows: [2, 3, 7, 8]}
