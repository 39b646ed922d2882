title: Timestamps are cut to milliseconds
kind: wrong-answer
rank: 1490
shows: still
rules: [schema.primitives]
spec: specs/types/type_timestamps.yaml
command: dat test --engine trino --only type_timestamps_timestamp/read_latest
text: |
  A Delta timestamp has microseconds. Trino returns `1970-01-01 00:00:00.000` for `1969-12-31 23:59:59.999999`, and its
  filters see the rounded value. The last instant of 9999 moves into the year 10000. INT96 values are cut rather than
  rounded. On S3 it writes the rounded values too, so a delete changes the other rows of the file that it rewrites
  (`op_rewrite_keeps_values_delete`).
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        ckpt_struct_stats_types_int96: [read_date, read_floored, read_latest,
          read_nested]
        ckpt_struct_stats_types_micros: [read_date, read_floored, read_latest,
          read_nested]
        op_rewrite_keeps_values_delete: [read_copied, read_latest]
        op_rewrite_keeps_values_merge: [read_copied, read_latest]
        op_rewrite_keeps_values_update: [read_copied, read_latest]
        pq_int96: [read_before_1970, read_equal, read_latest]
        pq_int96_far_nested: [read_latest]
        pq_int96_far_top: [read_latest]
        pq_int96_nested_array: [read_latest]
        pq_int96_nested_map: [read_latest]
        pq_int96_nested_struct: [read_latest]
        pq_timestamp_units_int96: [read_between_units, read_latest]
        pq_timestamp_units_millis: [read_between_units, read_latest]
        stats_log_files_compacted: [read_bounds, read_floored, read_latest,
          read_null_partition]
        stats_log_files_neither: [read_bounds, read_floored, read_latest,
          read_null_partition]
        stats_log_files_parts: [read_bounds, read_floored, read_latest,
          read_null_partition]
        stats_log_files_text: [read_bounds, read_floored, read_latest, read_null_partition]
        stats_single_row: [read_latest]
        stats_tight_timestamp: [read_above_bound, read_latest]
        stats_timestamp_floored_timestamp_json: [read_above_bound, read_at_max,
          read_at_min, read_from_max, read_latest, read_not_bound, read_not_up_to]
        stats_timestamp_floored_timestamp_parsed: [read_above_bound, read_at_max,
          read_at_min, read_from_max, read_latest, read_not_bound, read_not_up_to]
        stats_timestamp_form_micros: [read_at_max, read_at_min, read_latest]
        stats_timestamp_form_offset: [read_at_max, read_at_min, read_latest]
        stats_timestamp_nested: [read_last, read_latest, read_zoned, read_zoneless]
        type_far_timestamps_timestamp: [read_latest]
        type_primitives_nested: [read_latest]
        type_timestamps_timestamp: [read_before_1970, read_latest]
        write_files_int96_early: [read_latest]
        write_files_int96_far: [read_latest]
      writers_on_s3:
        op_rewrite_keeps_values_delete: [v1_delete]
