title: A filter's constant is rounded to an older file's type
kind: wrong-answer
rank: 150
shows: still
rules: [widen.read]
spec: specs/type_widening/widen_date.yaml
command: dat test --engine duckdb --engine daft --only widen_date/read_morning
text: |
  After a column is widened, the values of older files are converted to its current type. Here a date is widened to
  `timestamp_ntz`. A filter for times before 06:00 should match midnight of that day, but both engines return no row.
  DuckDB has the same fault with decimals and floats (`widen_row_groups`), and Daft with milliseconds
  (`pq_timestamp_units_millis`).
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        pair_widening_id: [read_filtered]
        pair_widening_name: [read_filtered]
        pair_widening_tracking: [read_filtered]
        pair_widening_vectors: [read_filtered]
        widen_date: [read_morning]
        widen_float_bounds_exact: [read_above_the_text, read_below_the_text]
        widen_row_groups: [read_from_decimal]
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        pq_timestamp_units_millis: [read_between_units]
        widen_date: [read_morning]
