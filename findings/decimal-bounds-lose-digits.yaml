title: Decimal bounds lose digits
kind: wrong-answer
rank: 60
shows: still
rules: [stats.tight]
spec: specs/statistics/stats_type.yaml
command: dat test --engine sail --engine trino --only stats_type_wide_decimal_json/read_at_max
text: |
  A bound is a value of its column, with all of its digits. On a `decimal(38,18)`, the filter `v = 1.000000000000000001`
  matches one row, but Sail returns none. Trino fails with "Decimal overflow" on a bound of 38 nines, and silently loses
  the row in `stats_write_decimals_18_4`.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        stats_type_wide_decimal_json: [read_at_max, read_at_min]
        stats_type_wide_decimal_parsed: [read_at_max, read_at_min]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        stats_type_wide_decimal_json: [read_above_min, read_at_max, read_at_min,
          read_below_max, read_greatest, read_least]
        stats_write_decimals_18_4: [read_negative, read_positive]
