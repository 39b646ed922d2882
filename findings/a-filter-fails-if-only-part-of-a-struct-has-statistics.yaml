title: A filter fails if only part of a struct has statistics
kind: refusal
rank: 920
shows: still
rules: [stats.fields]
spec: specs/statistics/stats_indexed_columns.yaml
command: dat test --engine polars --only stats_indexed_columns_listed/read_field
text: |
  Every statistic is optional, so a struct may have statistics for only some of its fields. Under the filter `s.b = 20`,
  Polars then fails with "cast from `struct[1]` to `struct[2]` failed".
engines:
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers:
        stats_indexed_columns_listed: [read_field]
        stats_indexed_columns_mid_struct: [read_field]
