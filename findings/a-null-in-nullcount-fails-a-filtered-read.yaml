title: A null in `nullCount` fails a filtered read
kind: refusal
rank: 950
shows: still
rules: [stats.fields]
spec: specs/statistics/stats_member_absent.yaml
command: dat test --engine sail --only stats_member_absent_null_values/read_above
text: |
  Every statistic is optional. When a column's null count is itself null, Sail fails with "did not match any variant of
  untagged enum ColumnCountStat".
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        stats_member_absent_null_values: [read_above, read_below, read_latest,
          read_missing, read_present]
