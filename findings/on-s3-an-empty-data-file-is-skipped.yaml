title: On S3, an empty data file is skipped
kind: disputed
rank: 1420
shows: s3
rules: [replay.files]
spec: specs/log/log_data_file_lost.yaml
command: dat test --store s3 --engine clickhouse --only log_data_file_lost_empty/read_latest
text: |
  A data file that has lost all its bytes should fail the read. On S3, ClickHouse returns the other files' rows with no
  error, although the log gives the file's size. That is the documented effect of its setting `s3_skip_empty_files`, which
  is on by default. With the setting off, it refuses the table.
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers_on_s3:
        log_data_file_lost_empty: [read_latest]
