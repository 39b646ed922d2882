# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  sail:
    unsupported: [domains, row_tracking, snapshot, txn]
    tables:
      all_features_at_once_id:
        note: The change feed option returns the table.
        wrong: [the_update_cdf]
      all_features_at_once_name:
        note: The change feed option returns the table.
        wrong: [the_update_cdf]
      catalog_change_feed:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [across_cdf, published_cdf, unpublished_cdf]
      catalog_checkpoint_classic:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_at_checkpoint, read_at_checkpoint.count, read_deleted_since, read_latest,
          read_latest.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4,
          read_v4.count, read_v5, read_v5.count]
      catalog_checkpoint_v2_json:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_at_checkpoint, read_at_checkpoint.count, read_deleted_since, read_latest,
          read_latest.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4,
          read_v4.count, read_v5, read_v5.count]
      catalog_copy_differs_earlier:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [changes_cdf]
      catalog_copy_differs_last:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [changes_cdf]
      catalog_held_and_published_published:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [once_cdf]
      catalog_held_and_published_unpublished:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [once_cdf]
      catalog_past_commits_holds_commits:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [to_the_end_cdf]
      catalog_past_commits_holds_none:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [to_the_end_cdf]
      catalog_past_summary_checkpoint:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_past_summary_checksum:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_past_summary_compaction:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_latest, read_latest.count, read_no_later_rows, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_published_unstaged:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_latest, read_latest.count, read_oslo, read_v1, read_v1.count, read_v2,
          read_v2.count, read_v3, read_v3.count]
      catalog_rejected_beside_published_staged_published:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_latest, read_latest.count, read_no_loser, read_raced, read_raced.count, read_v1,
          read_v1.count]
      catalog_rejected_beside_published_staged_unpublished:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_latest, read_latest.count, read_no_loser, read_raced, read_raced.count, read_v1,
          read_v1.count, read_v2, read_v2.count]
      catalog_rejected_beside_published_unstaged_published:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        wrong: [read_latest, read_no_loser, read_raced, read_v1]
      catalog_rejected_beside_published_unstaged_unpublished:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        wrong: [read_latest, read_no_loser, read_raced, read_v1, read_v2]
      catalog_rejected_partial:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_latest, read_latest.count, read_newest, read_published, read_published.count,
          read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_schema_change:
        note: docs/findings.md#an-earlier-version-is-read-by-the-catalogs-columns
        error: [read_v0, read_v1]
      catalog_upgraded:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [read_latest, read_latest.count, read_newest, read_v2, read_v2.count, read_v3,
          read_v3.count]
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
        crash: [read_later]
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
        crash: [read_latest]
      widen_float_bounds_shortest:
        note: A column is filled from equal bounds.
        wrong: [read_latest]
      write_merge_feed_rewritten:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [merged_cdf]
      write_merge_feed_vectors:
        note: docs/findings.md#the-change-feed-option-returns-the-table
        wrong: [merged_cdf]
      write_vacuum_absolute:
        note: docs/findings.md#absolute-paths-of-data-files-fail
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
    unsupported: [changeDataFeed+deletionVectors, changeDataFeed+inCommitTimestamp, checkpoint, clustering,
      create+rowTracking, deletionVectors+domainMetadata, materializePartitionColumns, optimize,
      restore, vacuum]
    tables:
      all_features_at_once_id:
        supported: [v0_append, v1_delete, v2_alter, v3_append]
      all_features_at_once_name:
        supported: [v0_append, v1_delete, v2_alter, v3_append]
      all_features_one_by_one:
        unsupported: [v1_alter, v2_alter, v3_alter]
      all_writer_rules:
        unsupported: [create]
      catalog_added_feature:
        unsupported: [v0_refuses_1, v1_alter]
      catalog_applications:
        unsupported: [v0_append, v1_append]
      catalog_checkpoint_classic:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [v4_delete, v5_append]
      catalog_checkpoint_interval:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v3_append, v4_append]
      catalog_checkpoint_v2_json:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [v4_delete, v5_append]
      catalog_checksum_ahead_earlier:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v2_delete]
      catalog_deletion_vectors:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v3_append]
      catalog_live_checkpoint:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v3_delete]
      catalog_partitions:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v2_append]
      catalog_protocol_example:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v9_append]
      catalog_rejected_beside_ratified:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v2_append]
      catalog_row_tracking:
        unsupported: [v0_append, v1_append, v2_append]
      catalog_schema_change:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v3_append]
        unsupported: [v1_alter, v2_alter]
      catalog_time_travel_late:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v3_append]
      catalog_time_travel_prompt:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v3_append]
      catalog_unity_defaults:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v3_append]
      catalog_unpublished:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v3_append, v4_append]
      catalog_unpublished_order:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v10_delete, v2_delete, v4_append, v5_append, v6_append, v7_append, v8_append,
          v9_append]
      catalog_unpublished_rewrites:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [v2_update, v3_merge, v4_overwrite]
      catalog_upgraded:
        note: docs/findings.md#a-commit-that-the-catalog-rejected-is-read-as-the-tables
        error: [v3_append, v4_append]
      cdf:
        unsupported: [create, v1_append, v2_delete]
      ckpt_feed_classic:
        unsupported: [create]
      ckpt_feed_json_sidecars:
        unsupported: [create]
      ckpt_mapping_classic_id:
        unsupported: [v1_alter]
      ckpt_mapping_classic_name:
        unsupported: [v1_alter]
      ckpt_mapping_json_id:
        unsupported: [v1_alter]
      ckpt_mapping_json_name:
        unsupported: [v1_alter]
      ckpt_mapping_parquet_sidecars_id:
        unsupported: [v1_alter]
      ckpt_mapping_parquet_sidecars_name:
        unsupported: [v1_alter]
      ckpt_mapping_parts_id:
        unsupported: [v1_alter]
      ckpt_mapping_parts_name:
        unsupported: [v1_alter]
      ckpt_metadata_after_classic_protocol:
        unsupported: [v1_alter]
      ckpt_metadata_after_classic_schema:
        unsupported: [v1_alter]
      ckpt_metadata_after_json_sidecars_protocol:
        unsupported: [v1_alter]
      ckpt_metadata_after_json_sidecars_schema:
        unsupported: [v1_alter]
      ckpt_metadata_after_parts_protocol:
        unsupported: [v1_alter]
      ckpt_metadata_after_parts_schema:
        unsupported: [v1_alter]
      ckpt_partition_parsed_classic:
        wrong: [v0_append]
      ckpt_partition_parsed_json_sidecars:
        wrong: [v0_append]
      ckpt_partition_parsed_parquet:
        wrong: [v0_append]
      ckpt_partition_parsed_parts:
        wrong: [v0_append]
      ckpt_partition_types_classic:
        wrong: [v0_append]
      ckpt_partition_types_json:
        wrong: [v0_append]
      ckpt_partition_types_json_sidecars:
        wrong: [v0_append]
      ckpt_partition_types_parquet_sidecars:
        wrong: [v0_append]
      ckpt_partition_types_parts:
        wrong: [v0_append]
      ckpt_struct_stats_new_column:
        unsupported: [v2_alter]
      cm_crossed_partitions_checkpoint:
        wrong: [v1_alter]
      cm_crossed_partitions_commits:
        wrong: [v1_alter]
        unsupported: [v2_alter]
      cm_drop_and_add_again_id:
        unsupported: [v1_alter, v2_alter]
      cm_drop_and_add_again_name:
        unsupported: [v1_alter, v2_alter]
      cm_nested_changes_id:
        unsupported: [v1_alter, v2_alter, v3_alter]
      cm_nested_changes_name:
        unsupported: [v1_alter, v2_alter, v3_alter]
      cm_nested_swap_checkpoint:
        wrong: [v1_alter]
      cm_nested_swap_commits:
        wrong: [v1_alter]
        unsupported: [v2_alter, v3_alter]
      cm_no_column_left_id:
        unsupported: [v1_alter]
      cm_no_column_left_name:
        unsupported: [v1_alter]
      cm_partition_types_id_decimal:
        wrong: [v0_append]
      cm_partition_types_name_decimal:
        wrong: [v0_append]
      cm_rename_id:
        unsupported: [v1_alter]
      cm_rename_name:
        unsupported: [v1_alter]
      cm_reordered_id:
        unsupported: [v1_alter]
      cm_reordered_name:
        unsupported: [v1_alter]
      cm_switched_off:
        wrong: [v2_alter]
        unsupported: [v1_alter]
      cm_switched_on:
        wrong: [v1_alter]
        unsupported: [v2_alter]
      cm_two_level_lists_id:
        unsupported: [create]
      cm_two_level_lists_name:
        unsupported: [create]
      column_mapping:
        unsupported: [v2_alter]
      compact_feed:
        unsupported: [create, v0_append, v1_append, v2_delete]
      compact_other_actions:
        unsupported: [v1_alter, v2_append]
      crc_every_version_false:
        unsupported: [v1_alter]
      crc_every_version_true:
        unsupported: [v1_alter]
      crc_with_features:
        supported: [v1_delete]
      evolve_add_column_json:
        unsupported: [v1_alter]
      evolve_add_column_parsed:
        unsupported: [v1_alter]
      evolve_add_each_type_nested:
        unsupported: [v1_alter]
      evolve_add_each_type_primitives:
        unsupported: [v1_alter]
      evolve_add_field_deep:
        unsupported: [v1_alter]
      evolve_add_field_element:
        unsupported: [v1_alter]
      evolve_add_field_key:
        unsupported: [v1_alter]
      evolve_add_field_lists:
        unsupported: [v1_alter]
      evolve_add_field_struct:
        unsupported: [v1_alter]
      evolve_add_field_value:
        unsupported: [v1_alter]
      evolve_add_required_child_array:
        unsupported: [v1_alter]
      evolve_add_required_child_map:
        unsupported: [v1_alter]
      evolve_add_required_child_struct:
        unsupported: [v1_alter]
      evolve_after_checkpoint:
        unsupported: [v2_alter]
      evolve_default_not_read:
        error: [v2_alter, v4_alter]
        unsupported: [v1_alter]
      evolve_filter_added_field:
        unsupported: [v1_alter]
      evolve_filter_added_timestamp:
        unsupported: [v1_alter]
      evolve_insert_first:
        unsupported: [v1_alter]
      evolve_many_rows:
        unsupported: [v1_alter]
      evolve_overwrite_types_json:
        wrong: [v1_overwrite]
      evolve_overwrite_types_parsed:
        wrong: [v2_overwrite]
      evolve_reorder_json:
        unsupported: [v1_alter]
      evolve_reorder_parsed:
        unsupported: [v2_alter]
      evolve_restored:
        unsupported: [v1_alter]
      evolve_rewrite_old_files:
        unsupported: [v2_alter]
      feed_added_column:
        unsupported: [create, v0_append, v1_delete, v2_alter, v3_delete]
      feed_bad_ranges:
        unsupported: [create, v0_append, v1_append]
      feed_change_files_reversed:
        unsupported: [create, v0_append, v1_update, v2_delete]
      feed_change_files_usual:
        unsupported: [create, v0_append, v1_update, v2_delete]
      feed_change_type_in_data_id:
        unsupported: [create, v0_append, v1_update, v2_append, v3_delete, v4_append]
      feed_change_type_in_data_name:
        unsupported: [create, v0_append, v1_update, v2_append, v3_delete, v4_append]
      feed_change_type_in_data_none:
        unsupported: [create, v0_append, v1_update, v2_append, v3_delete, v4_append]
      feed_changes_nothing:
        unsupported: [create, v0_append, v3_delete, v4_append]
      feed_cleaned_log:
        unsupported: [create]
      feed_column_metadata_comment:
        unsupported: [create, v0_append, v2_append]
      feed_column_metadata_default:
        unsupported: [create, v0_append, v1_alter, v2_append]
      feed_enabled_for_a_while:
        unsupported: [v1_alter, v2_delete, v5_alter, v6_delete]
      feed_encoded_file_name:
        unsupported: [create, v0_append]
      feed_filters:
        unsupported: [create, v0_append, v1_update, v2_delete]
      feed_first_commit:
        unsupported: [create, v0_append, v1_append]
      feed_identity:
        unsupported: [create, v0_append, v1_append]
      feed_in_commit_timestamps:
        unsupported: [create, v0_append]
      feed_inserts_in_change_files:
        unsupported: [create, v0_append, v1_overwrite]
      feed_mapped_id:
        unsupported: [create, v0_append, v1_alter, v2_update, v3_delete]
      feed_mapped_name:
        unsupported: [create, v0_append, v1_alter, v2_update, v3_delete]
      feed_merge:
        unsupported: [create, v0_append, v1_merge, v2_merge]
      feed_minimal_removes:
        unsupported: [create, v0_append, v1_delete]
      feed_mixed_sources:
        unsupported: [create, v0_append, v1_delete, v2_append, v3_overwrite]
      feed_no_data_change:
        unsupported: [create, v0_append, v3_append]
      feed_not_enabled:
        unsupported: [create]
      feed_partitions_flat:
        unsupported: [create, v0_append, v1_update, v2_delete]
      feed_partitions_hive:
        unsupported: [create, v0_append, v1_update, v2_delete]
      feed_partitions_misleading:
        unsupported: [create, v0_append, v1_update, v2_delete]
      feed_past_upkeep_checkpoint:
        unsupported: [create, v0_append, v1_delete, v2_append, v3_append]
      feed_past_upkeep_compaction:
        unsupported: [create, v0_append, v1_delete, v2_append, v3_append]
      feed_paths_absolute:
        unsupported: [create]
      feed_paths_escaped:
        unsupported: [create, v0_append, v1_delete, v2_delete]
      feed_repeated_rows:
        unsupported: [create, v0_append, v1_delete]
      feed_time_ranges_files:
        unsupported: [create, v0_append, v1_append, v2_append, v3_append]
      feed_typed_partitions:
        unsupported: [create, v0_append, v1_update, v2_overwrite]
      feed_vacuumed:
        unsupported: [create, v0_append, v3_append]
      feed_version_ranges:
        unsupported: [create, v0_append, v1_append, v3_append, v4_append]
      feed_without_commit_info:
        unsupported: [create, v0_append]
      live_race_append_feed:
        unsupported: [create, v0_append]
      live_race_append_tracking:
        unsupported: [v0_append]
      live_race_constraint_feed:
        unsupported: [create, v0_append]
      live_race_constraint_tracking:
        unsupported: [v0_append]
      live_race_delete_feed:
        unsupported: [create, v0_append]
      live_race_delete_tracking:
        unsupported: [v0_append]
      live_race_idempotent_feed:
        unsupported: [create, v0_append]
      live_race_idempotent_tracking:
        unsupported: [v0_append]
      live_race_merge_feed:
        unsupported: [create, v0_append]
      live_race_merge_tracking:
        unsupported: [v0_append]
      live_race_optimize_feed:
        unsupported: [create, v0_append]
      live_race_optimize_tracking:
        unsupported: [v0_append]
      live_race_overwrite_feed:
        unsupported: [create, v0_append]
      live_race_overwrite_tracking:
        unsupported: [v0_append]
      live_race_protocol_feed:
        unsupported: [create, v0_append]
      live_race_protocol_tracking:
        unsupported: [v0_append]
      live_race_schema_feed:
        unsupported: [create, v0_append]
      live_race_schema_tracking:
        unsupported: [v0_append]
      live_race_update_feed:
        unsupported: [create, v0_append]
      live_race_update_tracking:
        unsupported: [v0_append]
      live_read_feed:
        unsupported: [create, v0_append, v1_update, v2_append, v3_append]
      live_read_restored_schema:
        unsupported: [v1_alter]
      live_sweep_tracking:
        unsupported: [v0_append, v1_append, v2_append]
      log_restore_schema:
        unsupported: [v1_alter]
      multi_partitioned:
        wrong: [v0_append, v1_append, v2_overwrite]
      op_overwrite_where_by_data:
        wrong: [v1_overwrite, v1_refuses_1]
      op_overwrite_where_by_partition:
        wrong: [v1_refuses_1]
      op_rewrite_after_added_column:
        unsupported: [v1_alter]
      pair_feed_widening:
        unsupported: [create, v0_append, v1_delete, v2_alter, v3_overwrite]
      pair_history_id_feed:
        unsupported: [create, v0_append, v1_delete, v3_update]
      pair_history_id_tracking:
        unsupported: [v0_append, v1_delete, v3_update]
      pair_history_name_feed:
        unsupported: [create, v0_append, v1_delete, v3_update]
      pair_history_name_tracking:
        unsupported: [v0_append, v1_delete, v3_update]
      pair_types_ntz_feed:
        unsupported: [create, v0_append, v1_delete]
      pair_types_variant_feed:
        unsupported: [create, v0_append, v1_delete]
      pair_types_void_feed:
        unsupported: [create, v0_append, v1_delete]
      pair_types_void_id:
        unsupported: [create, v0_append, v1_delete]
      pair_types_void_name:
        unsupported: [create, v0_append, v1_delete]
      pair_types_void_vectors:
        error: [create, v0_append, v1_delete]
      pair_vectors_added_column_id:
        unsupported: [v2_alter]
      pair_vectors_added_column_none:
        unsupported: [v2_alter]
      pair_widening_id:
        unsupported: [v2_alter]
      pair_widening_name:
        unsupported: [v2_alter]
      pair_widening_tracking:
        unsupported: [v0_append, v1_alter, v2_append, v3_delete]
      part_binary_zero_byte:
        wrong: [v0_append]
      part_char:
        unsupported: [create]
      part_empty_is_null_binary:
        wrong: [v0_append]
      part_feed_types:
        unsupported: [create, v0_append, v1_update, v2_delete]
      part_interval_day_to_second:
        unsupported: [create]
      part_interval_hour_to_minute:
        unsupported: [create]
      part_interval_year:
        unsupported: [create]
      part_interval_year_to_month:
        unsupported: [create]
      part_mapped_types_id_json:
        wrong: [v0_append]
      part_mapped_types_id_parsed:
        wrong: [v0_append]
      part_mapped_types_name_json:
        wrong: [v0_append]
      part_mapped_types_name_parsed:
        wrong: [v0_append]
      part_type_binary_json:
        wrong: [v0_append]
      part_type_binary_parsed:
        wrong: [v0_append]
      part_type_decimal_json:
        wrong: [v0_append]
      part_type_decimal_parsed:
        wrong: [v0_append]
      part_type_double_json:
        error: [v0_append]
      part_type_double_parsed:
        error: [v0_append]
      part_type_wide_decimal_json:
        wrong: [v0_append]
      part_type_wide_decimal_parsed:
        wrong: [v0_append]
      part_write_types_binary:
        wrong: [v0_append]
      part_write_types_decimal:
        wrong: [v0_append]
      part_write_types_fraction:
        wrong: [v0_append]
      pq_hybrid_rewritten:
        unsupported: [create, v0_append, v1_append, v2_update]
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
        unsupported: [v2_alter]
      proto_protected_cleanup:
        unsupported: [v1_alter]
      proto_protected_drop_mapping:
        note: docs/findings.md#switching-column-mapping-on-or-off-only-sets-the-property
        wrong: [v2_alter]
        unsupported: [v1_alter, v4_alter, v5_append]
      proto_protected_drop_vectors:
        unsupported: [v7_alter, v8_append]
      proto_v2_checkpoint_dropped:
        unsupported: [v1_alter]
      proto_write_restore_keeps_features:
        unsupported: [v1_alter]
      rt_enabled_later:
        unsupported: [v1_alter, v2_append]
      rt_feed:
        unsupported: [v0_append, v1_delete, v2_overwrite]
      rt_fresh_ids:
        unsupported: [v0_append, v2_append]
      rt_id_before_partition_column:
        unsupported: [v0_append]
      rt_large_ids:
        unsupported: [v0_append]
      rt_lookalike_columns:
        unsupported: [v0_append, v1_delete]
      rt_merge:
        unsupported: [v0_append, v1_merge]
      rt_not_enabled:
        unsupported: [v0_append, v1_alter, v2_append]
      rt_restore:
        unsupported: [v0_append, v1_overwrite, v3_append]
      rt_stored_and_fresh:
        unsupported: [v0_append, v1_merge]
      travel_enabled_midway:
        unsupported: [v2_alter]
      travel_enabled_midway_clocks_agree:
        unsupported: [v2_alter]
      travel_old_schema:
        unsupported: [v2_alter]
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
        unsupported: [create, v0_append]
      type_udt_vector_name:
        unsupported: [create, v0_append]
      type_udt_vector_none:
        unsupported: [create]
      type_void_changed:
        error: [create, v0_append, v1_alter]
      type_void_field:
        error: [create, v0_append]
      type_void_json:
        error: [create, v0_append]
      type_void_parsed:
        error: [create]
      type_void_unwritable_array:
        unsupported: [v1_alter]
      type_void_unwritable_map:
        unsupported: [v1_alter]
      type_void_unwritable_struct:
        unsupported: [v1_alter]
      variant_added:
        unsupported: [v1_alter]
      variant_feed:
        unsupported: [create, v0_append, v1_update]
      variant_in_collections_lists:
        wrong: [create]
      variant_in_collections_map:
        wrong: [create]
      variant_nested_array:
        wrong: [create]
      variant_nested_map:
        wrong: [create]
      variant_nested_struct:
        wrong: [v0_append]
      variant_required_in_struct:
        wrong: [v0_append]
      variant_shredded_in_struct:
        wrong: [v0_append]
      variant_shredded_mapped_id:
        unsupported: [v1_alter]
      variant_shredded_mapped_name:
        unsupported: [v1_alter]
      variant_shredded_object_annotated:
        wrong: [v0_append]
      variant_shredded_object_plain:
        wrong: [v0_append]
      wf_char_limits:
        unsupported: [create]
      wf_check_added_and_dropped:
        unsupported: [v3_alter]
      wf_check_constraints:
        wrong: [v0_refuses_4, v0_refuses_5, v0_refuses_6]
      wf_defaults:
        error: [v2_alter]
        unsupported: [v1_alter]
      wf_iceberg_limits:
        wrong: [v0_refuses_2]
        unsupported: [v0_refuses_1, v1_alter]
      wf_invariant_legacy:
        unsupported: [create]
      wf_invariant_listed:
        unsupported: [create]
      widen_after_checkpoint:
        error: [v1_alter]
      widen_date:
        error: [v1_alter]
      widen_dropped:
        unsupported: [v3_alter]
      widen_partition_date:
        error: [v1_alter]
writers_on_s3:
  sail:
    unsupported: [catalogManaged]
    tables:
      catalog_checkpoint_classic:
        unsupported: [v4_delete, v5_append]
      catalog_checkpoint_interval:
        unsupported: [v3_append, v4_append]
      catalog_checkpoint_v2_json:
        unsupported: [v4_delete, v5_append]
      catalog_checksum_ahead_earlier:
        unsupported: [v2_delete]
      catalog_deletion_vectors:
        unsupported: [v3_append]
      catalog_live_checkpoint:
        unsupported: [v3_delete]
      catalog_partitions:
        unsupported: [v2_append]
      catalog_protocol_example:
        unsupported: [v9_append]
      catalog_rejected_beside_ratified:
        unsupported: [v2_append]
      catalog_schema_change:
        unsupported: [v3_append]
      catalog_time_travel_late:
        unsupported: [v3_append]
      catalog_time_travel_prompt:
        unsupported: [v3_append]
      catalog_unity_defaults:
        unsupported: [v3_append]
      catalog_unpublished:
        unsupported: [v3_append, v4_append]
      catalog_unpublished_order:
        unsupported: [v10_delete, v2_delete, v4_append, v5_append, v6_append, v7_append, v8_append,
          v9_append]
      catalog_unpublished_rewrites:
        unsupported: [v2_update, v3_merge, v4_overwrite]
      catalog_upgraded:
        unsupported: [v3_append, v4_append]
live:
  sail:
    unsupported: [alter+changeDataFeed, changeDataFeed+deletionVectors, changeDataFeed+merge,
      changeDataFeed+overwrite, checkpoint, domainMetadata, optimize, restore, txn_append,
      vacuum]
    tables:
      apptxn_latest_wins:
        wrong: [sweep_append.commit.lose_reply]
      catalog_live_down_unpublished:
        note: docs/findings.md#a-commit-is-published-before-an-earlier-one
        wrong: [live_append_from_1, live_append_from_2, live_append_from_3, live_append_from_4,
          live_commit_fails, live_commit_fails_once, live_commit_throttled]
      catalog_live_store_fault:
        unsupported: [live_listing_fails, live_staged_commit_fails, live_staged_commit_is_cut]
      cm_switched_on:
        wrong: [sweep_append.commit.lose_reply]
      compact_overlapping:
        wrong: [sweep_append.commit.lose_reply]
      crc_with_features:
        wrong: [sweep_delete]
      evolve_after_checkpoint:
        wrong: [sweep_append.commit.lose_reply]
      feed_merge:
        wrong: [sweep_cdf]
        unsupported: [refresh_failed_write, refresh_write]
      live_fault_in_doubt:
        wrong: [live_append_then_log_fails_awhile]
      live_fault_kill:
        unsupported: [live_new_column_at_commit]
      live_fault_lost_reply_partitions:
        wrong: [live_append]
        unsupported: [live_new_column]
      live_fault_lost_reply_plain:
        wrong: [live_append]
        unsupported: [live_new_column]
      live_fault_lost_reply_rival:
        wrong: [live_append_second_try]
      live_fault_retry:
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
        wrong: [live_commit_throttled, live_commits_cut, live_commits_cut_later,
          live_commits_fail_later, live_file_fails_once, live_files_cut, live_later_files_fail,
          live_meets_cleanup, live_meets_update, live_meets_vacuum, live_range_meets_append,
          live_second_page_fails]
      live_read_race_checkpoint:
        error: [live_version_meets_cleanup]
      live_read_race_vectors:
        error: [live_version_meets_cleanup]
      live_rival_rules:
        supported: [live_append_meets_tracking, live_merge_meets_feed]
      live_rival_switches:
        unsupported: [live_append_meets_timestamps, live_update_meets_feed]
      live_rival_whole_file:
        wrong: [live_delete, live_update]
      live_sweep_cleaned:
        wrong: [sweep_append.commit.lose_reply]
      live_sweep_plain:
        wrong: [sweep_append.commit.lose_reply]
      live_sweep_tracking:
        unsupported: [refresh_failed_write, refresh_write]
      live_sweep_vectors:
        wrong: [sweep_cdf]
        unsupported: [refresh_failed_write, refresh_write]
      path_encoded_everywhere_checksum:
        wrong: [sweep_delete]
      path_encoded_everywhere_classic:
        wrong: [sweep_delete]
      pq_codec_gzip:
        wrong: [sweep_append.commit.lose_reply]
      pq_codec_lz4:
        wrong: [sweep_append.commit.lose_reply]
      stats_write_long_strings:
        wrong: [sweep_append.commit.lose_reply]
      travel_enabled_midway:
        wrong: [sweep_append.commit.lose_reply]
      variant_added:
        wrong: [sweep_append.commit.lose_reply]
      widen_date:
        wrong: [sweep_append.commit.lose_reply]
