title: In `id` mode a filter is pushed into Parquet by name
kind: wrong-answer
rank: 280
shows: still
rules: [cm.read-id]
spec: specs/column_mapping/cm_id_ignores_names.yaml
command: dat test --engine spark --only cm_id_ignores_names/read_filtered
text: |
  In `id` mode a file's columns are found by field id. Spark reads them so, but gives Parquet its filter by physical name.
  Where that name is another column's in the file, one of two matching rows is lost. With
  `spark.sql.parquet.filterPushdown=false` both come back.
engines:
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      readers:
        cm_id_ignores_names: [read_filtered]
