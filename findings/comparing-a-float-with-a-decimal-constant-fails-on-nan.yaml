title: Comparing a float with a decimal constant fails on NaN
kind: disputed
rank: 1220
shows: still
spec: specs/statistics/stats_nan.yaml
command: dat test --engine sail --level should --only stats_nan_double_omit/read_equal
text: |
  Spark SQL compares a float with a decimal as doubles, and the protocol has no say. The filter `v = 1.5` matches one row,
  but Sail fails with "Cannot cast to Decimal128(30, 15). Overflowing on NaN".
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        stats_nan_double_ignore: [read_between, read_equal]
        stats_nan_double_omit: [read_between, read_equal]
        stats_nan_double_text: [read_between, read_equal]
        stats_nan_float_ignore: [read_between, read_equal]
        stats_nan_float_omit: [read_between, read_equal]
        stats_nan_float_text: [read_between, read_equal]
