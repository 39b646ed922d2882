# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 1
readers:
  deltalake:
    ckpt_widening_decimal_bounds:
      wrong: [read_equal]
    ckpt_widening_json_sidecars:
      wrong: [read_scale]
    cm_deep_id_reversed:
      error: [read_latest, read_latest.count]
    cm_deep_name_reversed:
      error: [read_latest, read_latest.count]
    cm_id_file_without_ids:
      wrong: [read_latest]
    cm_name_ignores_ids_shifted:
      error: [read_latest, read_latest.count, read_middle]
    cm_nested_name_wrong_ids:
      error: [read_by_inner_field, read_latest, read_latest.count]
    dv_partitioned_inline:
      crash: [read_cities]
    dv_partitioned_prefix:
      crash: [read_cities]
    dv_partitioned_root:
      crash: [read_cities]
    evolve_add_field_lists:
      error: [read_latest, read_latest.count]
    feed_filters:
      crash: [by_version_cdf]
    feed_minimal_removes:
      wrong: [the_delete_cdf]
    log_metadata_fields:
      wrong: [snapshot_v0]
    log_no_start:
      wrong: [read_latest]
    part_column_order_json:
      crash: [read_only_partitions]
    part_column_order_parsed:
      crash: [read_only_partitions]
    part_empty_is_null_binary:
      wrong: [read_latest, read_missing, read_present]
    part_empty_is_null_string:
      wrong: [read_latest, read_missing, read_present]
    part_many_rows:
      crash: [read_only_partition]
    part_null_in_checkpoint_empty_classic:
      wrong: [read_latest, read_missing]
    part_null_in_checkpoint_empty_sidecar:
      wrong: [read_latest, read_missing]
    pq_int96_far_nested:
      wrong: [read_latest]
    pq_int96_far_top:
      wrong: [read_latest]
    pq_int96_nested_array:
      error: [read_latest, read_latest.count]
    stats_long_strings_prefix:
      wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
    widen_nested_element:
      error: [read_latest, read_latest.count]
    widen_nested_element_value:
      error: [read_latest, read_latest.count]
    widen_nested_field_in_array:
      error: [read_latest, read_latest.count]
    widen_nested_key:
      error: [read_latest, read_latest.count]
    widen_nested_value:
      error: [read_latest, read_latest.count]
    widen_partition_date:
      error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
    widen_partition_decimal:
      error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
    widen_partition_int_decimal:
      error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
    widen_unsupported_date_zoned:
      wrong: [read_latest]
    widen_unsupported_fewer_whole_digits:
      wrong: [read_latest]
    widen_unsupported_hidden_element:
      wrong: [read_latest]
    widen_unsupported_hidden_mid_list:
      wrong: [read_latest]
    widen_unsupported_hidden_struct_field:
      wrong: [read_latest]
    widen_unsupported_int_float:
      wrong: [read_latest]
    widen_unsupported_int_small_decimal:
      wrong: [read_latest]
    widen_unsupported_int_string:
      wrong: [read_latest]
    widen_unsupported_long_double:
      wrong: [read_latest]
    widen_unsupported_long_small_decimal:
      wrong: [read_latest]
    widen_unsupported_narrower:
      wrong: [read_latest]
