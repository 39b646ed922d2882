title: A column is filled from equal bounds
kind: wrong-answer
rank: 20
shows: still
rules: [stats.truncation, widen.read]
spec: specs/statistics/stats_write_decimals.yaml
command: dat test --engine sail --only stats_write_decimals_18_4/read_latest
text: |
  A file's bounds may be rounded or cut, so they are not its data. When the minimum equals the maximum, Sail returns that
  bound as the value: even with no filter, `12345678901234.5679` becomes `12345678901234.5680`. In the same way, a long
  string comes back cut to 32 characters (`stats_single_row`), a widened float as 3.4 (`widen_float_bounds_shortest`) and
  NaN as 1.5 (`stats_nan_double_ignore/read_below`). delta-rs does so only with NaN, which `v IS NOT NULL` returns as 1.5.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        stats_long_strings_prefix: [read_latest, read_stem]
        stats_nan_double_ignore: [read_below, read_latest, read_present]
        stats_nan_float_ignore: [read_below, read_latest, read_present]
        stats_single_row: [read_latest]
        stats_write_decimals_18_4: [read_latest, read_negative, read_positive]
        widen_float_bounds_shortest: [read_latest]
      writers:
        stats_write_decimals_18_4: [read_from_sail]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        stats_nan_double_ignore: [read_below, read_between, read_equal,
          read_present]
        stats_nan_float_ignore: [read_below, read_between, read_equal, read_present]
