title: An append writes an interval's partition value as a bare count
kind: disputed
rank: 1330
shows: still
rules: [interval.partition]
spec: specs/partitions/part_interval.yaml
command: dat test --writer --engine delta-rs --only part_interval_year/v0_append
text: |
  The partition value of an interval is its SQL literal, such as `INTERVAL '2' YEAR`. delta-rs writes the stored count,
  `24`, and after that commit it cannot read the table itself: "Failed to cast partition value `24` to interval year".
  Only Delta's RFC on intervals gives the form, and Spark writes it. Polars and Daft write the count too.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        part_interval_day_to_second: [v0_append, v0_append.on_dat]
        part_interval_hour_to_minute: [v0_append, v0_append.on_dat]
        part_interval_year: [v0_append, v0_append.on_dat]
        part_interval_year_to_month: [v0_append, v0_append.on_dat]
  polars:
    version: 2.2.0
    project: delta-rs
    checks:
      writers:
        part_interval_day_to_second: [v0_append, v0_append.on_dat]
        part_interval_hour_to_minute: [v0_append, v0_append.on_dat]
        part_interval_year: [v0_append, v0_append.on_dat]
        part_interval_year_to_month: [v0_append, v0_append.on_dat]
  daft:
    version: 0.7.26
    project: delta-rs
    checks:
      writers:
        part_interval_day_to_second: [v0_append, v0_append.on_dat]
        part_interval_hour_to_minute: [v0_append, v0_append.on_dat]
        part_interval_year: [v0_append, v0_append.on_dat]
        part_interval_year_to_month: [v0_append, v0_append.on_dat]
