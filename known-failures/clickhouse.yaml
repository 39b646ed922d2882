# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 1
readers:
  clickhouse:
    ckpt_write_not_null_partition:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    cm_crossed_names_id:
      note: A filter on a mapped column loses rows when its name is another's physical name.
      wrong: [read_large_b, read_no_c, read_small_a]
    cm_crossed_names_name:
      note: A filter on a mapped column loses rows when its name is another's physical name.
      wrong: [read_large_b, read_no_c, read_small_a]
    cm_deep_id_reversed:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    cm_deep_id_schema:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    cm_deep_name_reversed:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    cm_deep_name_schema:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    cm_drop_and_add_again_id:
      note: A filter on a mapped column loses rows when its name is another's physical name.
      wrong: [read_nulls]
    cm_drop_and_add_again_id_other_names:
      note: "`id` mode reads by name."
      wrong: [read_dropped, read_latest, read_nulls]
    cm_drop_and_add_again_name:
      note: A filter on a mapped column loses rows when its name is another's physical name.
      wrong: [read_nulls]
    cm_id_file_without_ids:
      note: "`id` mode reads by name."
      wrong: [read_latest]
    cm_id_ignores_names:
      note: "`id` mode reads by name."
      wrong: [read_filtered, read_latest]
    cm_id_not_found:
      note: "`id` mode reads by name."
      wrong: [read_latest]
    cm_inert_metadata_none:
      note: Physical names are used while column mapping is off.
      wrong: [read_filtered, read_latest]
    cm_inert_metadata_reader_1:
      note: Physical names are used while column mapping is off.
      wrong: [read_filtered, read_latest]
    cm_inert_metadata_unset:
      note: Physical names are used while column mapping is off.
      wrong: [read_filtered, read_latest]
    cm_nested_id:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_by_inner_field, read_latest]
    cm_nested_id_legacy_lists:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_by_inner_field, read_latest]
    cm_nested_id_other_names:
      note: "`id` mode reads by name."
      wrong: [read_by_inner_field, read_latest]
    cm_nested_name:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_by_inner_field, read_latest]
    cm_nested_name_legacy_lists:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_by_inner_field, read_latest]
    cm_nested_name_wrong_ids:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_by_inner_field, read_latest]
    cm_switched_on:
      note: A filter on a mapped column loses rows when its name is another's physical name.
      wrong: [read_new_column]
    dv_nested_rows:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    evolve_add_each_type_nested:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    evolve_add_field_element:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    evolve_add_field_value:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    evolve_add_required_child_array:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    evolve_add_required_child_map:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    evolve_add_required_child_struct:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    evolve_filter_added_field:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest, read_missing, read_struct_present]
    feed_column_metadata_comment:
      note: The feed is refused when only a column's metadata changes.
      error: [across_cdf]
    feed_column_metadata_default:
      note: The feed is refused when only a column's metadata changes.
      error: [across_cdf]
    feed_identity:
      note: The feed is refused when only a column's metadata changes.
      error: [across_cdf]
    feed_mapped_id_other_names:
      note: "`id` mode reads by name."
      wrong: [after_the_rename_cdf, read_latest]
    feed_minimal_removes:
      note: A `remove` without partition values gives nulls in the feed.
      wrong: [the_delete_cdf]
    log_no_start:
      note: A log without its first commit is read.
      wrong: [read_latest]
    op_rewrite_keeps_values_delete:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_copied, read_latest]
    op_rewrite_keeps_values_merge:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_copied, read_latest]
    op_rewrite_keeps_values_update:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_copied, read_latest]
    pair_history_id_feed:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_history_id_timestamps:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_history_id_tracking:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_history_name_feed:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_history_name_timestamps:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_history_name_tracking:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_history_vectors_feed:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_history_vectors_timestamps:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_history_vectors_tracking:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pair_types_void_feed:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count, the_delete_cdf]
    pair_types_void_id:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count]
    pair_types_void_name:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count]
    pair_types_void_vectors:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count]
    part_empty_is_null_binary:
      note: An empty partition value is not null.
      wrong: [read_latest, read_missing, read_present]
    part_empty_is_null_string:
      note: An empty partition value is not null.
      wrong: [read_latest, read_missing, read_present]
    part_null_in_checkpoint_empty_classic:
      note: An empty partition value is not null.
      wrong: [read_latest, read_missing]
    part_null_in_checkpoint_empty_sidecar:
      note: An empty partition value is not null.
      wrong: [read_latest, read_missing]
    part_type_binary_json:
      note: A filter on a binary column fails.
      error: [read_above, read_equal, read_up_to]
    part_type_binary_parsed:
      note: A filter on a binary column fails.
      error: [read_above, read_equal, read_up_to]
    path_any_name:
      note: A data file named `*.gz` is unzipped.
      error: [read_latest]
    pq_legacy_list_nulls:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pq_list_layouts_arrow_map:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pq_list_layouts_legacy_map:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    pq_pages_v1_dictionary:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_across_pages, read_latest]
    pq_pages_v1_direct:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_across_pages, read_latest]
    pq_pages_v2_dictionary:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_across_pages]
    pq_pages_v2_direct:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_across_pages]
    stats_dotted_name_json:
      note: A column `a.b` beside a struct `a` cannot be read.
      error: [read_column, read_field, read_latest]
    stats_dotted_name_parsed:
      note: A column `a.b` beside a struct `a` cannot be read.
      error: [read_column, read_field, read_latest]
    stats_long_strings_prefix:
      note: A string maximum cut to a prefix is taken for the real one.
      wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
    stats_nested_name_json:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_child, read_latest, read_missing]
    stats_nested_name_parsed:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_child, read_latest, read_missing]
    stats_nested_none_json:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_child, read_latest, read_missing]
    stats_nested_none_parsed:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_child, read_latest, read_missing]
    stats_required_field_one_value:
      note: Null structs, arrays and maps lose their null.
      wrong: [read_latest]
    stats_string_edges_cut_short:
      note: A string maximum cut to a prefix is taken for the real one.
      wrong: [read_at_max]
    stats_struct_nulls:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_field_missing, read_latest, read_missing, read_present, read_required_missing]
    stats_unbounded_types:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_array_missing, read_array_present, read_latest, read_map_present]
    type_array_nulls:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_later_rows, read_latest]
    type_binary:
      note: A filter on a binary column fails.
      error: [read_high]
    type_deep_nesting:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_last, read_latest]
    type_map_nulls:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_later_rows, read_latest]
    type_not_null:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    type_required_in_null_element:
      note: Null structs, arrays and maps lose their null.
      wrong: [read_latest]
    type_struct_nulls:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_inner_missing, read_latest]
    type_void_changed:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest, read_missing]
    type_void_field:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count]
    type_void_json:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count, read_missing, read_only_void, read_only_void.count]
    type_void_parsed:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count, read_missing, read_only_void, read_only_void.count]
    type_void_unwritable_array:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count]
    type_void_unwritable_map:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count]
    type_void_unwritable_struct:
      note: "`void` columns are refused."
      error: [read_latest, read_latest.count]
    wf_iceberg_nested_ids_id:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    wf_iceberg_nested_ids_name:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    wf_not_null:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    widen_nested_element:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    widen_nested_element_value:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    widen_nested_field:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    widen_nested_field_in_array:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    widen_nested_key:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    widen_nested_value:
      note: "Null structs, arrays and maps lose their null."
      wrong: [read_latest]
    widen_partition_date:
      note: Partition values written before a widening are refused.
      error: [read_latest, read_latest.count, read_old_value]
    widen_partition_decimal:
      note: Partition values written before a widening are refused.
      error: [read_latest, read_latest.count, read_old_value]
    widen_partition_int_decimal:
      note: Partition values written before a widening are refused.
      error: [read_latest, read_latest.count, read_old_value]
    widen_unsupported_date_zoned:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_fewer_whole_digits:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_hidden_element:
      note: "Null structs, arrays and maps lose their null. Unsupported type changes are read."
      wrong: [read_before, read_latest]
    widen_unsupported_hidden_field_in_array:
      note: "Null structs, arrays and maps lose their null. Unsupported type changes are read."
      wrong: [read_before, read_latest]
    widen_unsupported_hidden_mid_list:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_hidden_struct_field:
      note: "Null structs, arrays and maps lose their null. Unsupported type changes are read."
      wrong: [read_before, read_latest]
    widen_unsupported_int_float:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_int_small_decimal:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_int_string:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_long_double:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_long_small_decimal:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_narrower:
      note: Unsupported type changes are read.
      wrong: [read_latest]
    widen_unsupported_smaller_scale:
      note: Unsupported type changes are read.
      wrong: [read_latest]
