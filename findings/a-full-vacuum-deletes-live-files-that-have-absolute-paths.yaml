title: A full vacuum deletes live files that have absolute paths
kind: wrong-write
rank: 340
shows: still
rules: [path.absolute]
spec: specs/writes/write_vacuum_absolute.yaml
command: dat test --writer --engine delta-rs --only write_vacuum_absolute/v1_vacuum.on_dat
text: |
  A vacuum must keep every file of the latest version, and the log may name a file by an absolute URI. If such a file is
  in the table's folder, `vacuum(full=True)` takes it for a stray and deletes it. The table, which delta-rs could read
  before, has then lost those rows for good. That also happens with the default retention, once the file is older than
  that. A vacuum without `full` keeps the file.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        write_vacuum_absolute: [v1_vacuum.on_dat]
