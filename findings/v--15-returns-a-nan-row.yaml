title: '`v = 1.5` returns a NaN row'
kind: wrong-answer
rank: 270
shows: still
rules: [stats.fields]
spec: specs/statistics/stats_nan.yaml
command: dat test --engine delta-rs --only stats_nan_double_omit/read_equal
text: |
  Bounds let a reader skip rows, but do not show that a row matches. A file holds 1.5 and NaN, so only the first row
  should be returned. delta-rs returns both, and does so for `v < 2` too. It does the same on a table that it wrote
  itself.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        stats_nan_double_omit: [read_below, read_between, read_equal]
        stats_nan_double_text: [read_below, read_between, read_equal]
        stats_nan_float_omit: [read_below, read_between, read_equal]
        stats_nan_float_text: [read_below, read_between, read_equal]
