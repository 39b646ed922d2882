title: Listing the files of a table that is partitioned by an interval panics
kind: crash
rank: 1730
shows: still
rules: [interval.partition]
spec: specs/partitions/part_interval.yaml
command: dat test --only part_interval_year/snapshot_latest -v
text: |
  The panic is a `todo!` in `scan_row.rs`: "The primitive type interval year to month is not supported currently!". Daft
  meets it in version 1.6.6 of the Python package. Version 1.8.0 lists the same files.
engines:
  deltalake:
    version: 1.1.5
    project: delta-rs
    old: true
    checks:
      readers:
        part_interval_day_to_second: [snapshot_latest]
        part_interval_hour_to_minute: [snapshot_latest]
        part_interval_year: [snapshot_latest]
        part_interval_year_to_month: [snapshot_latest]
  daft:
    version: 0.7.26
    project: delta-rs
    old: true
    checks:
      readers:
        part_interval_day_to_second: [read_latest, read_latest.count]
        part_interval_hour_to_minute: [read_latest, read_latest.count]
        part_interval_year: [read_latest, read_latest.count]
        part_interval_year_to_month: [read_latest, read_latest.count]
