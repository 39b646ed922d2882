description: A merge of two million rows into as many, which deletes, updates and inserts, with the change feed on.
vars:
  rows: 2000000
schema: id BIGINT, n BIGINT, name STRING
properties: {delta.enableChangeDataFeed: true}
versions: latest
commits:
  - sql: INSERT INTO t SELECT id, id * 2, 'name-' || id FROM range({{ rows }})
  - sql: |
      MERGE INTO t USING (SELECT id * 2 AS k, id % 3 AS op FROM range({{ rows }})) s ON t.id = s.k
      WHEN MATCHED AND s.op = 0 THEN DELETE
      WHEN MATCHED THEN UPDATE SET n = t.n + s.op
      WHEN NOT MATCHED THEN INSERT (id) VALUES (s.k)
