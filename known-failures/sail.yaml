# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  sail:
    unsupported: [domains, row_tracking, snapshot, txn]
    tables:
      all_features_at_once_id:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [the_update_cdf]
      all_features_at_once_name:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [the_update_cdf]
      catalog_change_feed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [across_cdf, published_cdf, unpublished_cdf]
      catalog_checkpoint_classic:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_at_checkpoint, read_at_checkpoint.count, read_deleted_since, read_latest,
          read_latest.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4,
          read_v4.count, read_v5, read_v5.count]
      catalog_checkpoint_v2_json:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_at_checkpoint, read_at_checkpoint.count, read_deleted_since, read_latest,
          read_latest.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4,
          read_v4.count, read_v5, read_v5.count]
      catalog_copy_differs_earlier:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [changes_cdf]
      catalog_copy_differs_last:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [changes_cdf]
      catalog_held_and_published_published:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [once_cdf]
      catalog_held_and_published_unpublished:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [once_cdf]
      catalog_past_commits_holds_commits:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [to_the_end_cdf]
      catalog_past_commits_holds_none:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [to_the_end_cdf]
      catalog_past_summary_checkpoint:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_past_summary_checksum:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_past_summary_compaction:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_published_unstaged:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_latest, read_latest.count, read_oslo, read_v1, read_v1.count, read_v2,
          read_v2.count, read_v3, read_v3.count]
      catalog_rejected_beside_published_staged_published:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_latest, read_latest.count, read_no_loser, read_raced, read_raced.count, read_v1,
          read_v1.count]
      catalog_rejected_beside_published_staged_unpublished:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_latest, read_latest.count, read_no_loser, read_raced, read_raced.count, read_v1,
          read_v1.count, read_v2, read_v2.count]
      catalog_rejected_beside_published_unstaged_published:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        wrong: [read_latest, read_no_loser, read_raced, read_v1]
      catalog_rejected_beside_published_unstaged_unpublished:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        wrong: [read_latest, read_no_loser, read_raced, read_v1, read_v2]
      catalog_rejected_partial:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_latest, read_latest.count, read_newest, read_published, read_published.count,
          read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_schema_change:
        note: An earlier version is read by the catalog's columns (docs/findings.md#an-earlier-version-is-read-by-the-catalogs-columns).
        error: [read_v0, read_v1]
      catalog_upgraded:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [read_latest, read_latest.count, read_newest, read_v2, read_v2.count, read_v3,
          read_v3.count]
      cdf:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [the_delete_cdf]
      ckpt_choose_for_version_classic:
        note: Time travel to a version before the last checkpoint fails (docs/findings.md#time-travel-to-a-version-before-the-last-checkpoint-fails).
        error: [read_just_before, read_just_before.count]
      ckpt_choose_for_version_json_sidecars:
        note: Time travel to a version before the last checkpoint fails (docs/findings.md#time-travel-to-a-version-before-the-last-checkpoint-fails).
        error: [read_just_before, read_just_before.count]
      ckpt_choose_for_version_parts:
        note: Time travel to a version before the last checkpoint fails (docs/findings.md#time-travel-to-a-version-before-the-last-checkpoint-fails).
        error: [read_just_before, read_just_before.count]
      ckpt_feed_classic:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [from_checkpoint_cdf]
      ckpt_feed_json_sidecars:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [from_checkpoint_cdf]
      ckpt_sidecar_encoded_name:
        note: The paths of sidecars and deletion vectors are not decoded (docs/findings.md#the-paths-of-sidecars-and-deletion-vectors-are-not-decoded).
        error: [read_latest, read_latest.count]
      cm_filter_beside_required_field:
        note: A filter on a mapped struct with a `NOT NULL` field panics (docs/findings.md#a-filter-on-a-mapped-struct-with-a-not-null-field-panics).
        crash: [read_later]
      cm_inert_metadata_none:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [read_filtered, read_latest]
      cm_inert_metadata_reader_1:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [read_filtered, read_latest]
      cm_inert_metadata_unset:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [read_filtered, read_latest]
      compact_feed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      compact_right_after_checkpoint:
        note: A compaction right after a checkpoint loses its rows (docs/findings.md#a-compaction-right-after-a-checkpoint-loses-its-rows).
        wrong: [read_latest, read_latest.count]
      compact_travel_by_time:
        note: Travel by time does not see commits that a compaction covers (docs/findings.md#travel-by-time-does-not-see-commits-that-a-compaction-covers).
        error: [read_first, read_first.count]
      dv_absolute_encoded:
        note: The paths of sidecars and deletion vectors are not decoded (docs/findings.md#the-paths-of-sidecars-and-deletion-vectors-are-not-decoded).
        error: [read_latest]
      feed_added_column:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [after_cdf]
      feed_bad_ranges:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [ends_late_cdf]
      feed_change_files_reversed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [update_and_delete_cdf]
      feed_change_files_usual:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [update_and_delete_cdf]
      feed_change_type_in_data_id:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      feed_change_type_in_data_name:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      feed_change_type_in_data_none:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      feed_changes_nothing:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [only_the_append_cdf]
      feed_cleaned_log:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [oldest_cdf, too_early_cdf]
      feed_column_metadata_comment:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [across_cdf]
      feed_column_metadata_default:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [across_cdf]
      feed_empty_change_file:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [rewrite_cdf]
      feed_enabled_for_a_while:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [first_spell_cdf, second_spell_cdf]
      feed_encoded_file_name:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      feed_file_with_vector:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [added_cdf, removed_cdf]
      feed_filters:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [copied_row_cdf, old_value_cdf]
        error: [by_type_cdf, by_version_cdf]
      feed_first_commit:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [zero_cdf]
      feed_identity:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [across_cdf]
      feed_in_commit_only:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [first_day_cdf]
      feed_in_commit_switched_off:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [once_off_cdf]
      feed_in_commit_timestamps:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [across_cdf, by_time_cdf, change_file_cdf]
      feed_inserts_in_change_files:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      feed_large:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [change_file_cdf]
      feed_mapped_id:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [after_the_rename_cdf]
      feed_mapped_id_other_names:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [after_the_rename_cdf]
      feed_mapped_name:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [after_the_rename_cdf]
      feed_merge:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [merges_cdf]
      feed_minimal_removes:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [the_delete_cdf]
      feed_mixed_sources:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        error: [all_cdf]
      feed_no_data_change:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [after_the_first_cdf]
      feed_partitions_flat:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf, one_city_cdf]
      feed_partitions_hive:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf, one_city_cdf]
      feed_partitions_misleading:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf, one_city_cdf]
      feed_past_upkeep_checkpoint:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [across_cdf]
      feed_past_upkeep_compaction:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [across_cdf]
      feed_paths_absolute:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        error: [all_cdf]
      feed_paths_escaped:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        error: [all_cdf]
      feed_repeated_rows:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [both_cdf]
      feed_shared_file:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      feed_time_of_the_file:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [no_commit_info_cdf, other_time_cdf]
      feed_time_ranges_files:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [exact_cdf, just_after_cdf, just_before_cdf]
      feed_time_ranges_in_commit:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [exact_cdf, just_after_cdf, just_before_cdf]
      feed_typed_partitions:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      feed_unknown_action:
        note: An unknown action is an error (docs/findings.md#an-unknown-action-is-an-error).
        error: [all_cdf, read_latest, read_latest.count]
      feed_vacuumed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [change_file_cdf, intact_cdf, removed_file_cdf]
      feed_vectors_and_change_files:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      feed_version_ranges:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [middle_cdf, nothing_cdf, open_end_cdf]
      feed_without_commit_info:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        error: [all_cdf]
      info_free_form_nested:
        note: "`commitInfo` is parsed by Spark's types (docs/findings.md#commitinfo-is-parsed-by-sparks-types)."
        error: [read_latest, read_latest.count]
      info_free_form_other_types:
        note: "`commitInfo` is parsed by Spark's types (docs/findings.md#commitinfo-is-parsed-by-sparks-types)."
        error: [read_latest, read_latest.count]
      log_unknown_actions:
        note: An unknown action is an error (docs/findings.md#an-unknown-action-is-an-error).
        error: [read_latest, read_latest.count]
      pair_enabled_and_used_feed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [the_update_cdf]
      pair_feed_widening:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        error: [after_cdf]
      pair_types_ntz_feed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [the_delete_cdf]
      pair_types_variant_feed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [the_delete_cdf]
      pair_types_void_feed:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count, the_delete_cdf]
      pair_types_void_id:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_types_void_name:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_types_void_vectors:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_vectors_paths_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest]
      part_feed_types:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      part_text_form_decimal_exponent:
        note: Decimal partition values with an exponent are refused (docs/findings.md#decimal-partition-values-with-an-exponent-are-refused).
        error: [read_equal, read_latest]
      part_text_form_decimal_zero:
        note: Decimal partition values with an exponent are refused (docs/findings.md#decimal-partition-values-with-an-exponent-are-refused).
        error: [read_equal, read_latest]
      path_absolute_encoded_checkpoint:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest]
      path_absolute_encoded_commits:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest]
      path_absolute_plain_checkpoint:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest]
      path_absolute_plain_commits:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest]
      path_rooted:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest]
      pq_list_layouts_arrow_map:
        note: A map's Parquet fields must be named `key` and `value` (docs/findings.md#a-maps-parquet-fields-must-be-named-key-and-value).
        error: [read_latest]
      rt_feed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [deletes_cdf]
      stats_long_strings_prefix:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds). A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_above_stem, read_at_max, read_at_min, read_latest, read_not_stem, read_stem]
      stats_member_absent_null_values:
        note: A null in `nullCount` fails a filtered read (docs/findings.md#a-null-in-nullcount-fails-a-filtered-read).
        error: [read_above, read_below, read_latest, read_missing, read_present]
      stats_nan_double_ignore:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds). Comparing a float with a decimal constant fails on NaN (docs/findings.md#comparing-a-float-with-a-decimal-constant-fails-on-nan).
        wrong: [read_below, read_latest, read_present]
        error: [read_between, read_equal]
      stats_nan_double_omit:
        note: Comparing a float with a decimal constant fails on NaN (docs/findings.md#comparing-a-float-with-a-decimal-constant-fails-on-nan).
        error: [read_between, read_equal]
      stats_nan_double_text:
        note: Comparing a float with a decimal constant fails on NaN (docs/findings.md#comparing-a-float-with-a-decimal-constant-fails-on-nan).
        error: [read_between, read_equal]
      stats_nan_float_ignore:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds). Comparing a float with a decimal constant fails on NaN (docs/findings.md#comparing-a-float-with-a-decimal-constant-fails-on-nan).
        wrong: [read_below, read_latest, read_present]
        error: [read_between, read_equal]
      stats_nan_float_omit:
        note: Comparing a float with a decimal constant fails on NaN (docs/findings.md#comparing-a-float-with-a-decimal-constant-fails-on-nan).
        error: [read_between, read_equal]
      stats_nan_float_text:
        note: Comparing a float with a decimal constant fails on NaN (docs/findings.md#comparing-a-float-with-a-decimal-constant-fails-on-nan).
        error: [read_between, read_equal]
      stats_required_field_one_value:
        note: "`IS NULL` on a `NOT NULL` field of a null struct finds nothing (docs/findings.md#is-null-on-a-not-null-field-of-a-null-struct-finds-nothing)."
        wrong: [read_equal]
      stats_single_row:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds).
        wrong: [read_latest]
      stats_string_edges_cut_short:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_at_max]
      stats_struct_nulls:
        note: "`IS NULL` on a `NOT NULL` field of a null struct finds nothing (docs/findings.md#is-null-on-a-not-null-field-of-a-null-struct-finds-nothing)."
        wrong: [read_required_missing]
      stats_type_wide_decimal_json:
        note: Decimal bounds lose digits (docs/findings.md#decimal-bounds-lose-digits).
        wrong: [read_at_max, read_at_min]
      stats_type_wide_decimal_parsed:
        note: Decimal bounds lose digits (docs/findings.md#decimal-bounds-lose-digits).
        wrong: [read_at_max, read_at_min]
      stats_write_decimals_18_4:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds).
        wrong: [read_latest, read_negative, read_positive]
      travel_time_of_oldest_checkpoint:
        note: Travel by time looks for a commit that was cleaned away (docs/findings.md#travel-by-time-looks-for-a-commit-that-was-cleaned-away).
        error: [read_at_it, read_at_it.count]
      travel_well_before_checkpoint:
        note: Time travel to a version before the last checkpoint fails (docs/findings.md#time-travel-to-a-version-before-the-last-checkpoint-fails).
        error: [read_just_before, read_just_before.count]
      type_void_field:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      type_void_json:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count, read_missing, read_only_void, read_only_void.count]
      type_void_parsed:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count, read_missing, read_only_void, read_only_void.count]
      type_void_unwritable_array:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      type_void_unwritable_map:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      type_void_unwritable_struct:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      variant_feed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [all_cdf]
      variant_required_in_struct:
        note: A filter on a mapped struct with a `NOT NULL` field panics (docs/findings.md#a-filter-on-a-mapped-struct-with-a-not-null-field-panics).
        crash: [read_latest]
      widen_float_bounds_shortest:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds).
        wrong: [read_latest]
      write_merge_feed_rewritten:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [merged_cdf]
      write_merge_feed_vectors:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [merged_cdf]
      write_vacuum_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest]
readers_on_s3:
  sail:
    unsupported: [catalogManaged]
    tables:
      catalog_change_feed:
        unsupported: [across_cdf, published_cdf, unpublished_cdf]
      catalog_checkpoint_classic:
        unsupported: [read_at_checkpoint, read_at_checkpoint.count, read_deleted_since, read_latest,
          read_latest.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4,
          read_v4.count, read_v5, read_v5.count]
      catalog_checkpoint_v2_json:
        unsupported: [read_at_checkpoint, read_at_checkpoint.count, read_deleted_since, read_latest,
          read_latest.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4,
          read_v4.count, read_v5, read_v5.count]
      catalog_copy_differs_earlier:
        unsupported: [changes_cdf]
      catalog_copy_differs_last:
        unsupported: [changes_cdf]
      catalog_held_and_published_published:
        unsupported: [once_cdf]
      catalog_held_and_published_unpublished:
        unsupported: [once_cdf]
      catalog_past_commits_holds_commits:
        unsupported: [to_the_end_cdf]
      catalog_past_commits_holds_none:
        unsupported: [to_the_end_cdf]
      catalog_past_summary_checkpoint:
        unsupported: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_past_summary_checksum:
        unsupported: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_past_summary_compaction:
        unsupported: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_published_unstaged:
        unsupported: [read_latest, read_latest.count, read_oslo, read_v1, read_v1.count, read_v2,
          read_v2.count, read_v3, read_v3.count]
      catalog_rejected_beside_published_staged_published:
        unsupported: [read_latest, read_latest.count, read_no_loser, read_raced, read_raced.count, read_v1,
          read_v1.count]
      catalog_rejected_beside_published_staged_unpublished:
        unsupported: [read_latest, read_latest.count, read_no_loser, read_raced, read_raced.count, read_v1,
          read_v1.count, read_v2, read_v2.count]
      catalog_rejected_beside_published_unstaged_published:
        unsupported: [read_latest, read_no_loser, read_raced, read_v1]
      catalog_rejected_beside_published_unstaged_unpublished:
        unsupported: [read_latest, read_no_loser, read_raced, read_v1, read_v2]
      catalog_rejected_partial:
        unsupported: [read_latest, read_latest.count, read_newest, read_published, read_published.count,
          read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_schema_change:
        unsupported: [read_v0, read_v1]
      catalog_unpublished_creation:
        supported: [read_first, read_first.count, read_latest, read_latest.count, read_v0, read_v0.count,
          read_v1, read_v1.count]
      catalog_upgraded:
        unsupported: [read_latest, read_latest.count, read_newest, read_v2, read_v2.count, read_v3,
          read_v3.count]
writers:
  sail:
    unsupported: [alter+changeDataFeed, changeDataFeed+delete, changeDataFeed+deletionVectors,
      changeDataFeed+inCommitTimestamp, checkpoint, checkpointProtection, checksum, clean_log,
      clustering, dropNotNull, dynamic, materializePartitionColumns, moveColumn, optimize,
      restore, rowTracking, set_domains, txn_append, vacuum]
    tables:
      all_writer_rules:
        unsupported: [create]
      catalog_added_feature:
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat, v1_alter, v1_alter.on_dat]
      catalog_applications:
        unsupported: [v1_append.on_dat]
      catalog_checkpoint_classic:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [v3_append.on_dat, v4_delete.on_dat, v5_append, v5_append.on_dat]
      catalog_checkpoint_interval:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
      catalog_checkpoint_v2_json:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [v3_append.on_dat, v4_delete.on_dat, v5_append, v5_append.on_dat]
      catalog_checksum_ahead_earlier:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v2_delete, v2_delete.on_dat]
      catalog_deletion_vectors:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v3_append, v3_append.on_dat]
      catalog_live_checkpoint:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v3_delete, v3_delete.on_dat]
      catalog_maintenance:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v4_delete, v4_delete.on_dat]
      catalog_partitions:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v2_append, v2_append.on_dat]
      catalog_protocol_example:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v9_append, v9_append.on_dat]
      catalog_published_unstaged:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [v2_append.on_dat, v3_append.on_dat]
      catalog_rejected_beside_published_staged_unpublished:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [v2_append.on_dat]
      catalog_rejected_beside_ratified:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v2_append, v2_append.on_dat]
      catalog_rejected_partial:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [v2_append.on_dat]
      catalog_row_tracking:
        supported: [create]
      catalog_schema_change:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v3_append, v3_append.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      catalog_time_travel_late:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v3_append, v3_append.on_dat]
      catalog_time_travel_prompt:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v3_append, v3_append.on_dat]
      catalog_unity_defaults:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v3_append, v3_append.on_dat]
      catalog_unpublished:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
      catalog_unpublished_order:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v10_delete, v10_delete.on_dat, v2_delete, v2_delete.on_dat, v4_append,
          v4_append.on_dat, v5_append, v5_append.on_dat, v6_append, v6_append.on_dat, v7_append,
          v7_append.on_dat, v8_append, v8_append.on_dat, v9_append, v9_append.on_dat]
      catalog_unpublished_rewrites:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [v2_update, v2_update.on_dat, v3_merge, v3_merge.on_dat, v4_overwrite,
          v4_overwrite.on_dat]
      catalog_upgraded:
        note: A commit that the catalog rejected is read as the table's (docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables).
        error: [v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
      cdf:
        unsupported: [create, v1_append, v1_append.on_dat]
      ckpt_domains_classic:
        unsupported: [v2_append.on_dat]
      ckpt_domains_json:
        unsupported: [v2_append.on_dat]
      ckpt_domains_parquet_sidecars:
        unsupported: [v2_append.on_dat]
      ckpt_domains_parts:
        unsupported: [v2_append.on_dat]
      ckpt_feed_classic:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat, v2_append,
          v2_append.on_dat]
      ckpt_feed_json_sidecars:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat, v2_append,
          v2_append.on_dat]
      ckpt_metadata_after_classic_protocol:
        unsupported: [v1_alter, v1_alter.on_dat]
      ckpt_metadata_after_classic_schema:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_metadata_after_json_sidecars_protocol:
        unsupported: [v1_alter, v1_alter.on_dat]
      ckpt_metadata_after_json_sidecars_schema:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_metadata_after_parts_protocol:
        unsupported: [v1_alter, v1_alter.on_dat]
      ckpt_metadata_after_parts_schema:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_partition_parsed_classic:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_partition_parsed_json_sidecars:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_partition_parsed_parquet:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_partition_parsed_parts:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_partition_types_classic:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_partition_types_json:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_partition_types_json_sidecars:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_partition_types_parquet_sidecars:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_partition_types_parts:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      ckpt_struct_stats_new_column:
        unsupported: [v2_alter, v2_alter.on_dat]
      ckpt_widening_classic:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v2_alter.on_dat]
      ckpt_widening_decimal_bounds:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      ckpt_widening_json_sidecars:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v2_alter.on_dat]
      ckpt_widening_parquet:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v2_alter.on_dat]
      ckpt_widening_parts:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v2_alter.on_dat]
      ckpt_write_not_null_partition:
        note: A filter on a mapped struct with a `NOT NULL` field panics (docs/findings.md#a-filter-on-a-mapped-struct-with-a-not-null-field-panics).
        crash: [read_from_sail]
      cm_crossed_partitions_checkpoint:
        note: Switching column mapping on or off only sets the property (docs/findings.md#switching-column-mapping-on-or-off-only-sets-the-property).
        wrong: [v1_alter, v1_alter.on_dat]
      cm_crossed_partitions_commits:
        note: Switching column mapping on or off only sets the property (docs/findings.md#switching-column-mapping-on-or-off-only-sets-the-property).
        wrong: [v1_alter, v1_alter.on_dat]
      cm_inert_metadata_none:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [v0_append.on_dat]
      cm_inert_metadata_reader_1:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [v0_append.on_dat]
      cm_inert_metadata_unset:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [v0_append.on_dat]
      cm_nested_swap_checkpoint:
        note: Switching column mapping on or off only sets the property (docs/findings.md#switching-column-mapping-on-or-off-only-sets-the-property).
        wrong: [v1_alter, v1_alter.on_dat]
      cm_nested_swap_commits:
        note: Switching column mapping on or off only sets the property (docs/findings.md#switching-column-mapping-on-or-off-only-sets-the-property).
        wrong: [v1_alter, v1_alter.on_dat]
      cm_partition_types_id_decimal:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      cm_partition_types_name_decimal:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      cm_switched_off:
        note: Switching column mapping on or off only sets the property (docs/findings.md#switching-column-mapping-on-or-off-only-sets-the-property).
        wrong: [v2_alter, v2_alter.on_dat]
      cm_switched_on:
        note: Switching column mapping on or off only sets the property (docs/findings.md#switching-column-mapping-on-or-off-only-sets-the-property).
        wrong: [v1_alter, v1_alter.on_dat]
      cm_two_level_lists_id:
        unsupported: [create]
      cm_two_level_lists_name:
        unsupported: [create]
      compact_feed:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      compact_other_actions:
        unsupported: [v1_alter, v1_alter.on_dat, v2_append, v2_append.on_dat]
      compact_right_after_checkpoint:
        note: A compaction right after a checkpoint loses its rows (docs/findings.md#a-compaction-right-after-a-checkpoint-loses-its-rows).
        wrong: [v3_append.on_dat]
      crc_behind_false:
        unsupported: [v1_alter, v1_alter.on_dat, v1_txn, v2_delete, v2_delete.on_dat]
      crc_behind_true:
        unsupported: [v1_alter, v1_alter.on_dat, v1_txn, v2_delete, v2_delete.on_dat]
      crc_every_version_false:
        unsupported: [v1_alter, v1_alter.on_dat]
      crc_every_version_true:
        unsupported: [v1_alter, v1_alter.on_dat]
      crc_with_features:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_delete.on_dat]
        unsupported: [v1_txn]
      domain_replay:
        unsupported: [v2_append.on_dat]
      dv_enabled_later:
        note: A row cannot be deleted from a file without statistics (docs/findings.md#a-row-cannot-be-deleted-from-a-file-without-statistics).
        error: [v2_delete.on_dat]
      dv_partitioned_inline:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_delete.on_dat]
      dv_partitioned_root:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_delete.on_dat]
      dv_property_off_unset:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v2_alter.on_dat]
      evolve_add_column_json:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_column_parsed:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_each_type_nested:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_each_type_primitives:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_field_deep:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_field_element:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_field_key:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_field_lists:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_field_struct:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_field_value:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_required_child_array:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_required_child_map:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_required_child_struct:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_after_checkpoint:
        unsupported: [v2_alter, v2_alter.on_dat]
      evolve_default_not_read:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v2_alter, v2_alter.on_dat, v4_alter, v4_alter.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_filter_added_field:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_filter_added_timestamp:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_insert_first:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_many_rows:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_overwrite_types_json:
        note: Replacing the schema moves partition columns to the end (docs/findings.md#replacing-the-schema-moves-partition-columns-to-the-end).
        wrong: [v1_overwrite, v1_overwrite.on_dat]
      evolve_overwrite_types_parsed:
        note: Replacing the schema moves partition columns to the end (docs/findings.md#replacing-the-schema-moves-partition-columns-to-the-end).
        wrong: [v2_overwrite, v2_overwrite.on_dat]
      evolve_reorder_json:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_reorder_parsed:
        unsupported: [v2_alter, v2_alter.on_dat]
      evolve_restored:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_rewrite_old_files:
        unsupported: [v2_alter, v2_alter.on_dat]
      feed_added_column:
        unsupported: [create, v0_append, v0_append.on_dat]
      feed_bad_ranges:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_change_files_reversed:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat]
      feed_change_files_usual:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat]
      feed_change_type_in_data_id:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat, v2_append,
          v2_append.on_dat, v4_append, v4_append.on_dat]
      feed_change_type_in_data_name:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat, v2_append,
          v2_append.on_dat, v4_append, v4_append.on_dat]
      feed_change_type_in_data_none:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat, v2_append,
          v2_append.on_dat, v4_append, v4_append.on_dat]
      feed_changes_nothing:
        unsupported: [create, v0_append, v0_append.on_dat, v4_append, v4_append.on_dat]
      feed_cleaned_log:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v3_append,
          v3_append.on_dat]
      feed_column_metadata_comment:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      feed_column_metadata_default:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      feed_enabled_for_a_while:
        supported: [v3_alter, v3_alter.on_dat, v4_delete, v4_delete.on_dat]
      feed_encoded_file_name:
        unsupported: [create, v0_append, v0_append.on_dat]
      feed_filters:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat]
      feed_first_commit:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_identity:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_in_commit_timestamps:
        unsupported: [create, v0_append, v0_append.on_dat]
      feed_inserts_in_change_files:
        unsupported: [create, v0_append, v0_append.on_dat, v1_overwrite, v1_overwrite.on_dat]
      feed_mapped_id:
        unsupported: [create, v0_append, v0_append.on_dat, v2_update, v2_update.on_dat]
      feed_mapped_name:
        unsupported: [create, v0_append, v0_append.on_dat, v2_update, v2_update.on_dat]
      feed_merge:
        unsupported: [create, v0_append, v0_append.on_dat, v1_merge, v1_merge.on_dat, v2_merge,
          v2_merge.on_dat]
      feed_minimal_removes:
        unsupported: [create, v0_append, v0_append.on_dat]
      feed_mixed_sources:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat, v3_overwrite,
          v3_overwrite.on_dat]
      feed_no_data_change:
        unsupported: [create, v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      feed_not_enabled:
        unsupported: [create]
        supported: [v1_delete, v1_delete.on_dat]
      feed_partitions_flat:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat]
      feed_partitions_hive:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat]
      feed_partitions_misleading:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat]
      feed_past_upkeep_checkpoint:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat, v3_append,
          v3_append.on_dat]
      feed_past_upkeep_compaction:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat, v3_append,
          v3_append.on_dat]
      feed_paths_absolute:
        unsupported: [create, v0_append, v0_append.on_dat]
      feed_paths_escaped:
        unsupported: [create, v0_append, v0_append.on_dat]
      feed_repeated_rows:
        unsupported: [create, v0_append, v0_append.on_dat]
      feed_time_ranges_files:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_append,
          v2_append.on_dat, v3_append, v3_append.on_dat]
      feed_typed_partitions:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat, v2_overwrite,
          v2_overwrite.on_dat]
      feed_vacuumed:
        unsupported: [create, v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      feed_version_ranges:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v3_append,
          v3_append.on_dat, v4_append, v4_append.on_dat]
      feed_without_commit_info:
        unsupported: [create, v0_append, v0_append.on_dat]
      iceberg_compat_v1:
        unsupported: [v2_append.on_dat]
      live_race_append_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_constraint_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_delete_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_idempotent_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_merge_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_optimize_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_overwrite_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_protocol_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_schema_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_race_update_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_read_feed:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat, v2_append,
          v2_append.on_dat, v3_append, v3_append.on_dat]
      live_read_restored_schema:
        unsupported: [v1_alter, v1_alter.on_dat]
      log_metadata_replaced_no_partitions:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v1_alter.on_dat]
      log_metadata_replaced_other_partitions:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v1_alter.on_dat]
      log_restore_schema:
        unsupported: [v1_alter, v1_alter.on_dat]
      multi_partitioned:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_overwrite,
          v2_overwrite.on_dat]
      op_escaped_partitions:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_delete.on_dat, v3_merge.on_dat, v4_overwrite.on_dat]
      op_overwrite_where_by_data:
        note: "`replaceWhere` deletes rows for which the condition is null (docs/findings.md#replacewhere-deletes-rows-for-which-the-condition-is-null)."
        wrong: [v1_overwrite, v1_overwrite.on_dat, v1_refuses_1]
      op_overwrite_where_by_partition:
        wrong: [v1_refuses_1]
      op_rewrite_after_added_column:
        unsupported: [v1_alter, v1_alter.on_dat]
      pair_feed_widening:
        unsupported: [create, v0_append, v0_append.on_dat, v3_overwrite, v3_overwrite.on_dat]
      pair_history_id_feed:
        unsupported: [create, v0_append, v0_append.on_dat, v3_update, v3_update.on_dat]
      pair_history_name_feed:
        unsupported: [create, v0_append, v0_append.on_dat, v3_update, v3_update.on_dat]
      pair_types_ntz_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_variant_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_void_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_void_id:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_void_name:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_void_vectors:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat, v1_delete, v1_delete.on_dat]
      pair_vectors_added_column_id:
        unsupported: [v2_alter, v2_alter.on_dat]
      pair_vectors_added_column_none:
        unsupported: [v2_alter, v2_alter.on_dat]
      pair_vectors_paths_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [v1_delete.on_dat]
      pair_vectors_paths_escaped:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_delete.on_dat]
      pair_widening_id:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v1_alter.on_dat]
        unsupported: [v2_alter, v2_alter.on_dat]
      pair_widening_name:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v1_alter.on_dat]
        unsupported: [v2_alter, v2_alter.on_dat]
      pair_widening_vectors:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v1_alter.on_dat]
      part_binary_zero_byte:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_char:
        unsupported: [create]
      part_empty_is_null_binary:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_feed_types:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat]
      part_interval_day_to_second:
        unsupported: [create]
      part_interval_hour_to_minute:
        unsupported: [create]
      part_interval_year:
        unsupported: [create]
      part_interval_year_to_month:
        unsupported: [create]
      part_mapped_types_id_json:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_mapped_types_id_parsed:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_mapped_types_name_json:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_mapped_types_name_parsed:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_type_binary_json:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_type_binary_parsed:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_type_decimal_json:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_type_decimal_parsed:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_type_double_json:
        error: [v0_append, v0_append.on_dat]
      part_type_double_parsed:
        error: [v0_append, v0_append.on_dat]
      part_type_wide_decimal_json:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_type_wide_decimal_parsed:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_write_rewrite_space:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_merge.on_dat, v2_merge.on_dat, v3_update.on_dat, v4_delete.on_dat]
      part_write_types_binary:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_write_types_decimal:
        note: A negative decimal partition value is written as `-1.-50` (docs/findings.md#a-negative-decimal-partition-value-is-written-as--1-50).
        wrong: [v0_append, v0_append.on_dat]
      part_write_types_fraction:
        wrong: [v0_append, v0_append.on_dat]
      path_absolute_encoded_checkpoint:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [v2_delete.on_dat]
      path_absolute_encoded_commits:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [v2_delete.on_dat]
      path_absolute_plain_checkpoint:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [v2_delete.on_dat]
      path_absolute_plain_commits:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [v2_delete.on_dat]
      path_encoded_everywhere_checksum:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v2_delete.on_dat]
      path_encoded_everywhere_classic:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v2_delete.on_dat]
      path_encoded_everywhere_compaction:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v2_delete.on_dat]
      path_encoded_everywhere_sidecars:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v2_delete.on_dat]
      path_file_names_colon:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_delete.on_dat]
      path_file_names_space:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_delete.on_dat]
      pq_hybrid_rewritten:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_update,
          v2_update.on_dat]
      pq_legacy_list_nulls:
        unsupported: [create]
      pq_list_layouts_arrow_lists:
        unsupported: [create]
      pq_list_layouts_arrow_map:
        unsupported: [create]
      pq_list_layouts_arrow_one_field:
        unsupported: [create]
      pq_list_layouts_arrow_required:
        unsupported: [create]
      pq_list_layouts_arrow_two_fields:
        unsupported: [create]
      pq_list_layouts_legacy_lists:
        unsupported: [create]
      pq_list_layouts_legacy_map:
        unsupported: [create]
      pq_list_layouts_legacy_one_field:
        unsupported: [create]
      pq_list_layouts_legacy_required:
        unsupported: [create]
      pq_list_layouts_legacy_two_fields:
        unsupported: [create]
      pq_old_lists_hive_list_in_struct:
        unsupported: [create]
      pq_old_lists_hive_maps:
        unsupported: [create]
      pq_old_lists_hive_mixed:
        unsupported: [create]
      pq_old_lists_hive_one_field:
        unsupported: [create]
      pq_old_lists_hive_three_lists:
        unsupported: [create]
      pq_old_lists_legacy_list_in_struct:
        unsupported: [create]
      pq_old_lists_legacy_maps:
        unsupported: [create]
      pq_old_lists_legacy_mixed:
        unsupported: [create]
      pq_old_lists_legacy_one_field:
        unsupported: [create]
      pq_old_lists_legacy_three_lists:
        unsupported: [create]
      pq_old_lists_thrift_list_in_struct:
        unsupported: [create]
      pq_old_lists_thrift_maps:
        unsupported: [create]
      pq_old_lists_thrift_mixed:
        unsupported: [create]
      pq_old_lists_thrift_one_field:
        unsupported: [create]
      pq_old_lists_thrift_three_lists:
        unsupported: [create]
      pq_old_lists_unannotated_list_in_struct:
        unsupported: [create]
      pq_old_lists_unannotated_maps:
        unsupported: [create]
      pq_old_lists_unannotated_mixed:
        unsupported: [create]
      pq_old_lists_unannotated_one_field:
        unsupported: [create]
      pq_old_lists_unannotated_three_lists:
        unsupported: [create]
      proto_feature_dropped:
        unsupported: [v2_alter, v2_alter.on_dat]
      proto_protected_drop_mapping:
        note: Switching column mapping on or off only sets the property (docs/findings.md#switching-column-mapping-on-or-off-only-sets-the-property).
        wrong: [v2_alter, v2_alter.on_dat]
        unsupported: [v1_alter, v4_alter, v5_append]
      proto_protected_drop_vectors:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v2_alter.on_dat]
      proto_v2_checkpoint_dropped:
        unsupported: [v1_alter, v1_alter.on_dat]
      proto_write_restore_keeps_features:
        unsupported: [v1_alter, v1_alter.on_dat]
      stats_skip_newer_add_parsed:
        note: A row cannot be deleted from a file without statistics (docs/findings.md#a-row-cannot-be-deleted-from-a-file-without-statistics).
        error: [v2_delete.on_dat]
      stats_write_decimals_18_4:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds).
        wrong: [read_from_sail]
      travel_enabled_midway:
        unsupported: [v2_alter, v2_alter.on_dat]
      travel_enabled_midway_clocks_agree:
        unsupported: [v2_alter, v2_alter.on_dat]
      travel_old_schema:
        unsupported: [v2_alter, v2_alter.on_dat]
      type_char:
        unsupported: [create]
      type_column_metadata:
        unsupported: [create]
      type_interval_day_time:
        unsupported: [create]
      type_interval_far:
        unsupported: [create]
      type_interval_nested:
        unsupported: [create]
      type_interval_year_month:
        unsupported: [create]
      type_not_null:
        unsupported: [create]
      type_udt_vector_id:
        unsupported: [create, v0_append, v0_append.on_dat]
      type_udt_vector_name:
        unsupported: [create, v0_append, v0_append.on_dat]
      type_udt_vector_none:
        unsupported: [create]
      type_void_changed:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat, v1_alter]
      type_void_field:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat]
      type_void_json:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat]
      type_void_parsed:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat]
      type_void_unwritable_array:
        unsupported: [v1_alter, v1_alter.on_dat]
      type_void_unwritable_map:
        unsupported: [v1_alter, v1_alter.on_dat]
      type_void_unwritable_struct:
        unsupported: [v1_alter, v1_alter.on_dat]
      variant_added:
        unsupported: [v1_alter, v1_alter.on_dat]
      variant_feed:
        unsupported: [create, v0_append, v0_append.on_dat, v1_update, v1_update.on_dat]
      variant_in_collections_lists:
        note: A variant inside an array or map is declared as a struct (docs/findings.md#a-variant-inside-an-array-or-map-is-declared-as-a-struct).
        wrong: [create]
      variant_in_collections_map:
        note: A variant inside an array or map is declared as a struct (docs/findings.md#a-variant-inside-an-array-or-map-is-declared-as-a-struct).
        wrong: [create]
      variant_nested_array:
        note: A variant inside an array or map is declared as a struct (docs/findings.md#a-variant-inside-an-array-or-map-is-declared-as-a-struct).
        wrong: [create]
      variant_nested_map:
        note: A variant inside an array or map is declared as a struct (docs/findings.md#a-variant-inside-an-array-or-map-is-declared-as-a-struct).
        wrong: [create]
      variant_nested_struct:
        note: A variant inside a struct gets an object for its null count (docs/findings.md#a-variant-inside-a-struct-gets-an-object-for-its-null-count).
        wrong: [v0_append, v0_append.on_dat]
      variant_required_in_struct:
        note: A variant inside a struct gets an object for its null count (docs/findings.md#a-variant-inside-a-struct-gets-an-object-for-its-null-count).
        wrong: [v0_append, v0_append.on_dat]
      variant_shredded_in_struct:
        note: A variant inside a struct gets an object for its null count (docs/findings.md#a-variant-inside-a-struct-gets-an-object-for-its-null-count).
        wrong: [v0_append, v0_append.on_dat]
      variant_shredded_mapped_id:
        unsupported: [v1_alter, v1_alter.on_dat]
      variant_shredded_mapped_name:
        unsupported: [v1_alter, v1_alter.on_dat]
      variant_shredded_object_annotated:
        note: Shredding changes a variant's values (docs/findings.md#shredding-changes-a-variants-values).
        wrong: [v0_append, v0_append.on_dat]
      variant_shredded_object_plain:
        note: Shredding changes a variant's values (docs/findings.md#shredding-changes-a-variants-values).
        wrong: [v0_append, v0_append.on_dat]
      wf_char_limits:
        unsupported: [create]
      wf_check_added_and_dropped:
        unsupported: [v3_alter, v3_alter.on_dat]
      wf_check_constraints:
        note: "`UPDATE` and `MERGE` skip the constraints of a table registered by its location (docs/findings.md#update-and-merge-skip-the-constraints-of-a-table-registered-by-its-location)."
        wrong: [v0_refuses_4, v0_refuses_4.on_dat, v0_refuses_5, v0_refuses_5.on_dat, v0_refuses_6,
          v0_refuses_6.on_dat]
      wf_defaults:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v2_alter, v2_alter.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat]
      wf_iceberg_limits:
        wrong: [v0_refuses_2]
        unsupported: [v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat, v1_alter, v1_alter.on_dat]
      wf_iceberg_nested_ids_id:
        unsupported: [v0_append.on_dat]
      wf_iceberg_nested_ids_name:
        unsupported: [v0_append.on_dat]
      wf_iceberg_no_vectors:
        unsupported: [v0_append.on_dat, v1_delete.on_dat]
      wf_iceberg_partitions_v1:
        unsupported: [v0_append.on_dat]
      wf_iceberg_partitions_v2:
        unsupported: [v0_append.on_dat]
      wf_identity_down:
        supported: [v1_delete, v1_delete.on_dat]
      wf_identity_up:
        supported: [v1_delete, v1_delete.on_dat]
      wf_invariant_legacy:
        unsupported: [create]
      wf_invariant_listed:
        unsupported: [create]
      widen_after_checkpoint:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location). A date cannot be widened to `timestamp_ntz` (docs/findings.md#a-date-cannot-be-widened-to-timestamp_ntz)."
        wrong: [v1_alter.on_dat]
        error: [v1_alter]
      widen_chain:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat, v3_alter.on_dat, v5_alter.on_dat, v7_alter.on_dat]
      widen_date:
        note: A date cannot be widened to `timestamp_ntz` (docs/findings.md#a-date-cannot-be-widened-to-timestamp_ntz).
        error: [v1_alter, v1_alter.on_dat]
      widen_decimals_bytes_to_bytes:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_decimals_int32_to_int64:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_decimals_int64_to_bytes:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_decimals_precision:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_decimals_scale:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_dropped:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
        unsupported: [v3_alter, v3_alter.on_dat]
      widen_float:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_float_bounds_exact:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_float_bounds_shortest:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_integers_byte_int:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_integers_byte_long:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_integers_byte_short:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_integers_int_long:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_integers_short_int:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_integers_short_long:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_nested_element:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_nested_element_value:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_nested_field:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_nested_field_in_array:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v1_alter.on_dat]
      widen_nested_key:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_nested_value:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_partition_date:
        note: A date cannot be widened to `timestamp_ntz` (docs/findings.md#a-date-cannot-be-widened-to-timestamp_ntz).
        error: [v1_alter, v1_alter.on_dat]
      widen_partition_decimal:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_partition_int_decimal:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_partition_int_double:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_partition_int_long:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_property_off:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_row_groups:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v1_alter.on_dat]
      widen_to_decimal_byte:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_to_decimal_int:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_to_decimal_int_whole:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_to_decimal_long:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_to_decimal_long_whole:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_to_decimal_short:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_to_double_byte:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_to_double_int:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      widen_to_double_short:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        error: [v1_alter.on_dat]
      write_alter_the_rest:
        unsupported: [create, v0_append, v0_append.on_dat]
      write_checkpoint_v2:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v3_append,
          v3_append.on_dat]
      write_domains_lacking:
        unsupported: [v3_overwrite.on_dat]
      write_domains_listed:
        unsupported: [create, v0_append, v0_append.on_dat, v3_overwrite, v3_overwrite.on_dat]
      write_files_old_lists_hive:
        unsupported: [create]
      write_files_old_lists_legacy:
        unsupported: [create]
      write_input_unfit:
        unsupported: [create]
      write_merge_computed:
        unsupported: [v1_merge, v1_merge.on_dat]
      write_merge_deletes_twice:
        unsupported: [create, v0_append, v0_append.on_dat, v1_merge, v1_merge.on_dat]
      write_merge_feed_rewritten:
        unsupported: [create, v0_append, v0_append.on_dat, v1_merge, v1_merge.on_dat]
      write_overwrite_foreign:
        unsupported: [create, v0_append, v0_append.on_dat, v2_overwrite, v2_overwrite.on_dat]
      write_schema_columns:
        error: [v1_append, v1_append.on_dat, v2_overwrite, v2_overwrite.on_dat]
      write_schema_in_merge_named:
        error: [v1_merge, v1_merge.on_dat]
      write_schema_letter_case:
        note: A schema merge adds `NAME` beside `name` (docs/findings.md#a-schema-merge-adds-name-beside-name).
        wrong: [v1_append, v1_append.on_dat]
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat]
      write_schema_required_elements:
        unsupported: [create]
      write_schema_the_rest:
        note: A write replaces the table's fields with those of its rows (docs/findings.md#a-write-replaces-the-tables-fields-with-those-of-its-rows).
        wrong: [v1_append, v1_append.on_dat, v2_append, v2_append.on_dat]
      write_truncate_partitions:
        unsupported: [create, v0_append, v0_append.on_dat, v2_truncate, v2_truncate.on_dat, v3_append,
          v3_append.on_dat]
      write_update_nested_name:
        unsupported: [v2_merge, v2_merge.on_dat]
      write_update_nested_none:
        unsupported: [v2_merge, v2_merge.on_dat]
      write_variant_limits:
        note: "`ALTER TABLE` commits and then fails on a table registered by its location (docs/findings.md#alter-table-commits-and-then-fails-on-a-table-registered-by-its-location)."
        wrong: [v0_refuses_3, v0_refuses_3.on_dat]
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat]
writers_on_s3:
  sail:
    unsupported: [catalogManaged]
    tables:
      catalog_checkpoint_classic:
        unsupported: [v3_append.on_dat, v4_delete.on_dat, v5_append, v5_append.on_dat]
      catalog_checkpoint_interval:
        unsupported: [v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
      catalog_checkpoint_v2_json:
        unsupported: [v3_append.on_dat, v4_delete.on_dat, v5_append, v5_append.on_dat]
      catalog_checksum_ahead_earlier:
        unsupported: [v2_delete, v2_delete.on_dat]
      catalog_deletion_vectors:
        unsupported: [v3_append, v3_append.on_dat]
      catalog_live_checkpoint:
        unsupported: [v3_delete, v3_delete.on_dat]
      catalog_maintenance:
        unsupported: [v4_delete, v4_delete.on_dat]
      catalog_partitions:
        unsupported: [v2_append, v2_append.on_dat]
      catalog_protocol_example:
        unsupported: [v9_append, v9_append.on_dat]
      catalog_published_unstaged:
        unsupported: [v2_append.on_dat, v3_append.on_dat]
      catalog_rejected_beside_published_staged_unpublished:
        unsupported: [v2_append.on_dat]
      catalog_rejected_beside_ratified:
        unsupported: [v2_append, v2_append.on_dat]
      catalog_rejected_partial:
        unsupported: [v2_append.on_dat]
      catalog_schema_change:
        unsupported: [v3_append, v3_append.on_dat]
      catalog_time_travel_late:
        unsupported: [v3_append, v3_append.on_dat]
      catalog_time_travel_prompt:
        unsupported: [v3_append, v3_append.on_dat]
      catalog_unity_defaults:
        unsupported: [v3_append, v3_append.on_dat]
      catalog_unpublished:
        unsupported: [v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
      catalog_unpublished_order:
        unsupported: [v10_delete, v10_delete.on_dat, v2_delete, v2_delete.on_dat, v4_append,
          v4_append.on_dat, v5_append, v5_append.on_dat, v6_append, v6_append.on_dat, v7_append,
          v7_append.on_dat, v8_append, v8_append.on_dat, v9_append, v9_append.on_dat]
      catalog_unpublished_rewrites:
        unsupported: [v2_update, v2_update.on_dat, v3_merge, v3_merge.on_dat, v4_overwrite,
          v4_overwrite.on_dat]
      catalog_upgraded:
        unsupported: [v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
live:
  sail:
    unsupported: [alter+changeDataFeed, changeDataFeed+deletionVectors, changeDataFeed+merge,
      changeDataFeed+overwrite, checkpoint, domainMetadata, optimize, restore, txn_append,
      vacuum]
    tables:
      apptxn_latest_wins:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      catalog_live_down_unpublished:
        note: A commit is published before an earlier one (docs/findings.md#a-commit-is-published-before-an-earlier-one).
        wrong: [live_append_from_1, live_append_from_2, live_append_from_3, live_append_from_4,
          live_commit_fails, live_commit_fails_once, live_commit_throttled]
      catalog_live_store_fault:
        unsupported: [live_listing_fails, live_staged_commit_fails, live_staged_commit_is_cut]
      cm_switched_on:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      compact_overlapping:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      crc_with_features:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [sweep_delete]
      evolve_after_checkpoint:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      feed_merge:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [sweep_cdf]
        unsupported: [refresh_failed_write, refresh_write]
      live_fault_in_doubt:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [live_append_then_log_fails_awhile]
      live_fault_kill:
        unsupported: [live_new_column_at_commit]
      live_fault_lost_reply_partitions:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [live_append]
        unsupported: [live_new_column]
      live_fault_lost_reply_plain:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [live_append]
        unsupported: [live_new_column]
      live_fault_lost_reply_rival:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [live_append_second_try]
      live_fault_retry:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [live_append_commit_two_replies_lost]
      live_race_append_feed:
        unsupported: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_delete_feed:
        unsupported: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_schema_partitions:
        unsupported: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_schema_plain:
        unsupported: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_schema_vectors:
        unsupported: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_update_feed:
        unsupported: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_read_feed:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [live_commit_throttled, live_commits_cut, live_commits_cut_later,
          live_commits_fail_later, live_file_fails_once, live_files_cut, live_later_files_fail,
          live_meets_cleanup, live_meets_update, live_meets_vacuum, live_range_meets_append,
          live_second_page_fails]
      live_read_race_checkpoint:
        note: Time travel to a version before the last checkpoint fails (docs/findings.md#time-travel-to-a-version-before-the-last-checkpoint-fails).
        error: [live_version_meets_cleanup]
      live_read_race_vectors:
        note: Time travel to a version before the last checkpoint fails (docs/findings.md#time-travel-to-a-version-before-the-last-checkpoint-fails).
        error: [live_version_meets_cleanup]
      live_rival_rules:
        supported: [live_append_meets_tracking, live_merge_meets_feed]
      live_rival_switches:
        unsupported: [live_append_meets_timestamps, live_update_meets_feed]
      live_rival_whole_file:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [live_delete, live_update]
      live_sweep_cleaned:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      live_sweep_plain:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      live_sweep_tracking:
        unsupported: [refresh_failed_write, refresh_write]
      live_sweep_vectors:
        note: The change feed option returns the table (docs/findings.md#the-change-feed-option-returns-the-table).
        wrong: [sweep_cdf]
        unsupported: [refresh_failed_write, refresh_write]
      path_encoded_everywhere_checksum:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [sweep_delete]
      path_encoded_everywhere_classic:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [sweep_delete]
      pq_codec_gzip:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      pq_codec_lz4:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      stats_write_long_strings:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      travel_enabled_midway:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      variant_added:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      widen_date:
        note: An append is committed twice after a lost reply (docs/findings.md#an-append-is-committed-twice-after-a-lost-reply).
        wrong: [sweep_append.commit.lose_reply]
      write_alter_the_rest:
        unsupported: [refresh_failed_write, refresh_write]
