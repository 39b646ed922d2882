title: A time before the log's start returns later rows
kind: disputed
rank: 1150
shows: still
rules: [ict.read]
spec: specs/time_travel/travel_by_time.yaml
command: dat test --engine delta-rs --engine polars --engine daft --level should --only travel_by_time_file/read_too_early
text: |
  A version dates from its commit, so a read of a time before the oldest version should be refused. These engines return
  the oldest version that is left, which was committed after that time. The protocol implies the refusal but does not
  spell it out. Polars and Daft leave the choice of version to delta-rs.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        travel_after_cleanup_file: [read_cleaned]
        travel_after_cleanup_in_commit: [read_cleaned]
        travel_by_time_file: [read_too_early]
        travel_by_time_in_commit: [read_too_early]
  polars:
    version: 2.2.0
    project: delta-rs
    checks:
      readers:
        travel_after_cleanup_file: [read_cleaned]
        travel_after_cleanup_in_commit: [read_cleaned]
        travel_by_time_file: [read_too_early]
        travel_by_time_in_commit: [read_too_early]
  daft:
    version: 0.7.26
    project: delta-rs
    checks:
      readers:
        travel_after_cleanup_file: [read_cleaned]
        travel_after_cleanup_in_commit: [read_cleaned]
        travel_by_time_file: [read_too_early]
        travel_by_time_in_commit: [read_too_early]
