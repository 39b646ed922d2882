# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 1
readers:
  sail:
    all_features_at_once_id:
      note: The change feed option returns the table.
      wrong: [the_update_cdf]
    all_features_at_once_name:
      note: The change feed option returns the table.
      wrong: [the_update_cdf]
    cdf:
      note: The change feed option returns the table.
      wrong: [the_delete_cdf]
    ckpt_choose_for_version_classic:
      note: Time travel to a version before the last checkpoint fails.
      error: [read_just_before, read_just_before.count]
    ckpt_choose_for_version_json_sidecars:
      note: Time travel to a version before the last checkpoint fails.
      error: [read_just_before, read_just_before.count]
    ckpt_choose_for_version_parts:
      note: Time travel to a version before the last checkpoint fails.
      error: [read_just_before, read_just_before.count]
    ckpt_feed_classic:
      note: The change feed option returns the table.
      wrong: [from_checkpoint_cdf]
    ckpt_feed_json_sidecars:
      note: The change feed option returns the table.
      wrong: [from_checkpoint_cdf]
    ckpt_sidecar_encoded_name:
      note: The paths of sidecars and deletion vectors are not decoded.
      error: [read_latest, read_latest.count]
    cm_filter_beside_required_field:
      note: A filter on a mapped struct with a `NOT NULL` field panics.
      error: [read_later]
    cm_inert_metadata_none:
      note: Physical names are used while column mapping is off.
      wrong: [read_filtered, read_latest]
    cm_inert_metadata_reader_1:
      note: Physical names are used while column mapping is off.
      wrong: [read_filtered, read_latest]
    cm_inert_metadata_unset:
      note: Physical names are used while column mapping is off.
      wrong: [read_filtered, read_latest]
    compact_feed:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    compact_right_after_checkpoint:
      note: A compaction right after a checkpoint loses its rows.
      wrong: [read_latest, read_latest.count]
    compact_travel_by_time:
      note: Travel by time does not see commits that a compaction covers.
      error: [read_first, read_first.count]
    dv_absolute_encoded:
      note: The paths of sidecars and deletion vectors are not decoded.
      error: [read_latest]
    feed_added_column:
      note: The change feed option returns the table.
      wrong: [after_cdf]
    feed_bad_ranges:
      note: The change feed option returns the table.
      wrong: [ends_late_cdf]
    feed_change_files_reversed:
      note: The change feed option returns the table.
      wrong: [update_and_delete_cdf]
    feed_change_files_usual:
      note: The change feed option returns the table.
      wrong: [update_and_delete_cdf]
    feed_change_type_in_data_id:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    feed_change_type_in_data_name:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    feed_change_type_in_data_none:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    feed_changes_nothing:
      note: The change feed option returns the table.
      wrong: [only_the_append_cdf]
    feed_cleaned_log:
      note: The change feed option returns the table.
      wrong: [oldest_cdf, too_early_cdf]
    feed_column_metadata_comment:
      note: The change feed option returns the table.
      wrong: [across_cdf]
    feed_column_metadata_default:
      note: The change feed option returns the table.
      wrong: [across_cdf]
    feed_empty_change_file:
      note: The change feed option returns the table.
      wrong: [rewrite_cdf]
    feed_enabled_for_a_while:
      note: The change feed option returns the table.
      wrong: [first_spell_cdf, second_spell_cdf]
    feed_encoded_file_name:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    feed_file_with_vector:
      note: The change feed option returns the table.
      wrong: [added_cdf, removed_cdf]
    feed_filters:
      note: The change feed option returns the table.
      wrong: [copied_row_cdf, old_value_cdf]
      error: [by_type_cdf, by_version_cdf]
    feed_first_commit:
      note: The change feed option returns the table.
      wrong: [zero_cdf]
    feed_identity:
      note: The change feed option returns the table.
      wrong: [across_cdf]
    feed_in_commit_only:
      note: The change feed option returns the table.
      wrong: [first_day_cdf]
    feed_in_commit_switched_off:
      note: The change feed option returns the table.
      wrong: [once_off_cdf]
    feed_in_commit_timestamps:
      note: The change feed option returns the table.
      wrong: [across_cdf, by_time_cdf, change_file_cdf]
    feed_inserts_in_change_files:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    feed_large:
      note: The change feed option returns the table.
      wrong: [change_file_cdf]
    feed_mapped_id:
      note: The change feed option returns the table.
      wrong: [after_the_rename_cdf]
    feed_mapped_id_other_names:
      note: The change feed option returns the table.
      wrong: [after_the_rename_cdf]
    feed_mapped_name:
      note: The change feed option returns the table.
      wrong: [after_the_rename_cdf]
    feed_merge:
      note: The change feed option returns the table.
      wrong: [merges_cdf]
    feed_minimal_removes:
      note: The change feed option returns the table.
      wrong: [the_delete_cdf]
    feed_mixed_sources:
      note: The change feed option returns the table.
      error: [all_cdf]
    feed_no_data_change:
      note: The change feed option returns the table.
      wrong: [after_the_first_cdf]
    feed_partitions_flat:
      note: The change feed option returns the table.
      wrong: [all_cdf, one_city_cdf]
    feed_partitions_hive:
      note: The change feed option returns the table.
      wrong: [all_cdf, one_city_cdf]
    feed_partitions_misleading:
      note: The change feed option returns the table.
      wrong: [all_cdf, one_city_cdf]
    feed_past_upkeep_checkpoint:
      note: The change feed option returns the table.
      wrong: [across_cdf]
    feed_past_upkeep_compaction:
      note: The change feed option returns the table.
      wrong: [across_cdf]
    feed_paths_absolute:
      note: The change feed option returns the table.
      error: [all_cdf]
    feed_paths_escaped:
      note: The change feed option returns the table.
      error: [all_cdf]
    feed_repeated_rows:
      note: The change feed option returns the table.
      wrong: [both_cdf]
    feed_shared_file:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    feed_time_of_the_file:
      note: The change feed option returns the table.
      wrong: [no_commit_info_cdf, other_time_cdf]
    feed_time_ranges_files:
      note: The change feed option returns the table.
      wrong: [exact_cdf, just_after_cdf, just_before_cdf]
    feed_time_ranges_in_commit:
      note: The change feed option returns the table.
      wrong: [exact_cdf, just_after_cdf, just_before_cdf]
    feed_typed_partitions:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    feed_unknown_action:
      note: An unknown action is an error.
      error: [all_cdf, read_latest, read_latest.count]
    feed_vacuumed:
      note: The change feed option returns the table.
      wrong: [change_file_cdf, intact_cdf, removed_file_cdf]
    feed_vectors_and_change_files:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    feed_version_ranges:
      note: The change feed option returns the table.
      wrong: [middle_cdf, nothing_cdf, open_end_cdf]
    feed_without_commit_info:
      note: The change feed option returns the table.
      error: [all_cdf]
    info_free_form_nested:
      note: "`commitInfo` is parsed by Spark's types."
      error: [read_latest, read_latest.count]
    info_free_form_other_types:
      note: "`commitInfo` is parsed by Spark's types."
      error: [read_latest, read_latest.count]
    log_unknown_actions:
      note: An unknown action is an error.
      error: [read_latest, read_latest.count]
    pair_enabled_and_used_feed:
      note: The change feed option returns the table.
      wrong: [the_update_cdf]
    pair_feed_widening:
      note: The change feed option returns the table.
      error: [after_cdf]
    pair_types_ntz_feed:
      note: The change feed option returns the table.
      wrong: [the_delete_cdf]
    pair_types_variant_feed:
      note: The change feed option returns the table.
      wrong: [the_delete_cdf]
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
    pair_vectors_paths_absolute:
      note: Absolute paths of data files fail.
      error: [read_latest]
    part_feed_types:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    part_text_form_decimal_exponent:
      note: Decimal partition values with an exponent are refused.
      error: [read_equal, read_latest]
    part_text_form_decimal_zero:
      note: Decimal partition values with an exponent are refused.
      error: [read_equal, read_latest]
    path_absolute_encoded_checkpoint:
      note: Absolute paths of data files fail.
      error: [read_latest]
    path_absolute_encoded_commits:
      note: Absolute paths of data files fail.
      error: [read_latest]
    path_absolute_plain_checkpoint:
      note: Absolute paths of data files fail.
      error: [read_latest]
    path_absolute_plain_commits:
      note: Absolute paths of data files fail.
      error: [read_latest]
    path_rooted:
      note: Absolute paths of data files fail.
      error: [read_latest]
    pq_list_layouts_arrow_map:
      note: A map's Parquet fields must be named `key` and `value`.
      error: [read_latest]
    rt_feed:
      note: The change feed option returns the table.
      wrong: [deletes_cdf]
    stats_long_strings_prefix:
      note: A string maximum cut to a prefix is taken for the real one.
      wrong: [read_above_stem, read_at_max, read_at_min, read_latest, read_not_stem, read_stem]
    stats_member_absent_null_values:
      note: A null in `nullCount` fails a filtered read.
      error: [read_above, read_below, read_latest, read_missing, read_present]
    stats_nan_double_ignore:
      note: A column is filled from equal bounds. Comparing a float with a decimal constant fails on NaN.
      wrong: [read_below, read_latest, read_present]
      error: [read_between, read_equal]
    stats_nan_double_omit:
      note: Comparing a float with a decimal constant fails on NaN.
      error: [read_between, read_equal]
    stats_nan_double_text:
      note: Comparing a float with a decimal constant fails on NaN.
      error: [read_between, read_equal]
    stats_nan_float_ignore:
      note: A column is filled from equal bounds. Comparing a float with a decimal constant fails on NaN.
      wrong: [read_below, read_latest, read_present]
      error: [read_between, read_equal]
    stats_nan_float_omit:
      note: Comparing a float with a decimal constant fails on NaN.
      error: [read_between, read_equal]
    stats_nan_float_text:
      note: Comparing a float with a decimal constant fails on NaN.
      error: [read_between, read_equal]
    stats_required_field_one_value:
      note: "`IS NULL` on a `NOT NULL` field of a null struct finds nothing."
      wrong: [read_equal]
    stats_single_row:
      note: A column is filled from equal bounds.
      wrong: [read_latest]
    stats_string_edges_cut_short:
      note: A string maximum cut to a prefix is taken for the real one.
      wrong: [read_at_max]
    stats_struct_nulls:
      note: "`IS NULL` on a `NOT NULL` field of a null struct finds nothing."
      wrong: [read_required_missing]
    stats_type_wide_decimal_json:
      note: Decimal bounds lose digits.
      wrong: [read_at_max, read_at_min]
    stats_type_wide_decimal_parsed:
      note: Decimal bounds lose digits.
      wrong: [read_at_max, read_at_min]
    stats_write_decimals_18_4:
      note: A column is filled from equal bounds.
      wrong: [read_latest, read_negative, read_positive]
    travel_time_of_oldest_checkpoint:
      note: Travel by time looks for a commit that was cleaned away.
      error: [read_at_it, read_at_it.count]
    travel_well_before_checkpoint:
      note: Time travel to a version before the last checkpoint fails.
      error: [read_just_before, read_just_before.count]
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
    variant_feed:
      note: The change feed option returns the table.
      wrong: [all_cdf]
    variant_required_in_struct:
      note: A filter on a mapped struct with a `NOT NULL` field panics.
      error: [read_latest]
    widen_float_bounds_shortest:
      note: A column is filled from equal bounds.
      wrong: [read_latest]
