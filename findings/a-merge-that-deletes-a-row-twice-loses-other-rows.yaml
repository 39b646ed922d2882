title: A merge that deletes a row twice loses other rows
kind: wrong-write
rank: 370
shows: still
rules: [replay.files]
spec: specs/writes/write_merge_deletes_twice.yaml
command: dat test --writer --engine spark --only write_merge_deletes_twice/v1_merge
text: |
  A merge may only remove the rows that its clauses delete. Spark lets several source rows match one row if the only clause for
  matched rows is `DELETE`. With the change feed on, such a merge that also inserts loses other rows, both new and untouched ones.
  On the rows 1, 2 and 3, the source 1, 1, 7, 8 leaves 2, 3 and 8. Without the change feed it rightly leaves 7 too.
engines:
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      writers:
        write_merge_deletes_twice: [v1_merge, v1_merge.on_dat]
