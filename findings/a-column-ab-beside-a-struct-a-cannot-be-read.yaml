title: A column `a.b` beside a struct `a` cannot be read
kind: refusal
rank: 1000
shows: still
rules: [schema.field]
spec: specs/statistics/stats_dotted_name.yaml
command: dat test --engine clickhouse --only stats_dotted_name_json/read_latest
text: |
  A column's name may hold a dot. ClickHouse takes the column for a part of the struct, and fails with "Requested column
  a.b is part of another requested column".
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers:
        stats_dotted_name_json: [read_column, read_field, read_latest]
        stats_dotted_name_parsed: [read_column, read_field, read_latest]
      writers:
        stats_dotted_name_json: [v0_append, v0_append.on_dat]
        stats_dotted_name_parsed: [v0_append, v0_append.on_dat]
