title: A `remove` matches a file by its path alone
kind: wrong-answer
rank: 1500
shows: still
rules: [file.key]
spec: specs/log/log_remove_near_miss_vector.yaml
command: dat test --engine trino --only log_remove_near_miss_vector/read_latest
text: |
  A file is identified by its path together with the id of its deletion vector. Here a `remove` names the path of a live
  file but not its vector, so it removes nothing. The table has 2 rows, but Trino returns 1.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        log_remove_near_miss_vector: [read_latest, read_latest.count]
