title: A data file named `*.gz` is unzipped
kind: refusal
rank: 980
shows: still
rules: [meta.format]
spec: specs/paths/path_any_name.yaml
command: dat test --engine clickhouse --only path_any_name/read_latest
text: |
  The table's format says how to read a data file, whatever the file's name is. ClickHouse goes by the name, and fails
  with "Not a gzip stream".
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers:
        path_any_name: [read_latest]
