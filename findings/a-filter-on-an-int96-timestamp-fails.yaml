title: A filter on an INT96 timestamp fails
kind: disputed
rank: 1230
shows: still
rules: [parquet.timestamp]
spec: specs/parquet/pq_int96.yaml
command: dat test --engine daft --level should --only pq_int96/read_equal
text: |
  A timestamp may be stored as INT96. Under a filter on such a column, Daft fails with "Cannot perform comparison on
  types: Timestamp[ns], Timestamp[us; UTC]".
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        ckpt_struct_stats_types_int96: [read_floored]
        pq_int96: [read_before_1970, read_equal]
        pq_timestamp_units_int96: [read_between_units, read_equal]
