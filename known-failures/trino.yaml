# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  trino:
    unsupported: [catalogManaged, count+typeWidening, count+variantType, domains, read+typeWidening,
      read+variantType, row_tracking, timestamp, txn, v2Checkpoint, version]
    tables:
      all_features_at_once_id:
        unsupported: [the_update_cdf]
      all_features_at_once_name:
        unsupported: [the_update_cdf]
      ckpt_alone_classic_name:
        supported: [snapshot_latest]
      ckpt_cleanup_interrupted_0:
        note: Checkpoints are found only through `_last_checkpoint` (docs/findings.md#checkpoints-are-found-only-through-_last_checkpoint).
        error: [read_latest, read_latest.count, snapshot_latest]
      ckpt_cleanup_interrupted_1:
        note: A gap in the log ends it silently (docs/findings.md#a-gap-in-the-log-ends-it-silently).
        wrong: [read_latest, read_latest.count]
      ckpt_gap_after:
        note: A gap in the log ends it silently (docs/findings.md#a-gap-in-the-log-ends-it-silently).
        wrong: [read_latest]
      ckpt_hint_absent_classic:
        note: Checkpoints are found only through `_last_checkpoint` (docs/findings.md#checkpoints-are-found-only-through-_last_checkpoint).
        error: [read_latest, read_latest.count, snapshot_latest]
      ckpt_hint_absent_parts:
        note: Checkpoints are found only through `_last_checkpoint` (docs/findings.md#checkpoints-are-found-only-through-_last_checkpoint).
        error: [read_latest, read_latest.count, snapshot_latest]
      ckpt_newer_of_other_kind_parts:
        note: Checkpoints are found only through `_last_checkpoint` (docs/findings.md#checkpoints-are-found-only-through-_last_checkpoint).
        error: [read_latest, read_latest.count, snapshot_latest]
      ckpt_partition_parsed_classic:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_number, read_time]
      ckpt_partition_parsed_parts:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_number, read_time]
      ckpt_partition_types_classic:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest]
      ckpt_partition_types_parts:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest]
      ckpt_several_at_one_version_classic_parts_unchanged:
        note: Checkpoints are found only through `_last_checkpoint` (docs/findings.md#checkpoints-are-found-only-through-_last_checkpoint).
        error: [read_latest, read_latest.count, snapshot_latest]
      ckpt_several_at_one_version_classic_uuid_full:
        supported: [snapshot_latest]
      ckpt_several_at_one_version_two_three_parts_unchanged:
        note: Checkpoints are found only through `_last_checkpoint` (docs/findings.md#checkpoints-are-found-only-through-_last_checkpoint).
        error: [read_latest, read_latest.count, snapshot_latest]
      ckpt_struct_stats_types_int96:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_date, read_floored, read_latest, read_nested]
      ckpt_struct_stats_types_micros:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_date, read_floored, read_latest, read_nested]
      ckpt_then_commits_classic_name:
        supported: [snapshot_latest]
      ckpt_v1_under_v2_feature:
        supported: [snapshot_latest]
      ckpt_v2_policy_with_vectors:
        supported: [snapshot_latest]
      ckpt_vectors_classic:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      ckpt_vectors_parts:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      ckpt_whole_beside_unfinished_classic:
        note: Checkpoints are found only through `_last_checkpoint` (docs/findings.md#checkpoints-are-found-only-through-_last_checkpoint).
        error: [read_latest, read_latest.count, snapshot_latest]
      ckpt_whole_beside_unfinished_parts:
        note: Checkpoints are found only through `_last_checkpoint` (docs/findings.md#checkpoints-are-found-only-through-_last_checkpoint).
        error: [read_latest, read_latest.count, snapshot_latest]
      cm_crossed_partitions_checkpoint:
        note: A filter loses rows after a data column takes a partition column's name (docs/findings.md#a-filter-loses-rows-after-a-data-column-takes-a-partition-columns-name).
        wrong: [read_data]
      cm_crossed_partitions_commits:
        note: A filter loses rows after a data column takes a partition column's name (docs/findings.md#a-filter-loses-rows-after-a-data-column-takes-a-partition-columns-name).
        wrong: [read_data]
      cm_delete_with_vectors_id:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_filtered, read_latest]
      cm_delete_with_vectors_name:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_filtered, read_latest]
      cm_nested_id:
        unsupported: [read_latest]
      cm_nested_id_legacy_lists:
        unsupported: [read_latest]
      cm_nested_id_other_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_by_inner_field]
        error: [read_latest]
      cm_nested_name:
        unsupported: [read_latest]
      cm_nested_name_legacy_lists:
        unsupported: [read_latest]
      cm_nested_name_wrong_ids:
        unsupported: [read_latest]
      cm_partition_types_id_timestamp:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_one]
      cm_partition_types_name_timestamp:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_one]
      cm_plain_id_writer_list:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      cm_plain_name_writer_list:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      compact_feed:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      compact_vectors_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      crc_with_features:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      dv_absolute_encoded:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_bad_descriptor_short_uuid:
        note: It throws an index or null pointer exception where it should refuse the table.
        crash: [read_latest]
      dv_container_array_of_4096_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_container_bitset_of_4097_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_container_dense_bitset_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_container_edges:
        note: Deleted rows come back under a filter (docs/findings.md#deleted-rows-come-back-under-a-filter).
        wrong: [read_second_container]
      dv_container_runs_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_inline_padding:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_mixed_containers_three:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_mixed_containers_two:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_no_positions:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_offsets_shared_absolute:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_last_file, read_latest, read_latest.count]
      dv_partitioned_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_cities, read_cities.count, read_latest, read_latest.count, read_one_city]
      dv_partitioned_prefix:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_cities, read_latest, read_one_city]
      dv_partitioned_root:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_cities, read_latest, read_one_city]
      dv_repeated_inline_reversed:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_repeated_inline_usual:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_replaced_after_checkpoint_inline_reversed:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_replaced_after_checkpoint_inline_usual:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_row_groups_pages:
        note: Deleted rows come back under a filter (docs/findings.md#deleted-rows-come-back-under-a-filter).
        wrong: [read_both_ends, read_late, read_over_the_gap]
      dv_row_groups_uneven:
        note: Deleted rows come back under a filter (docs/findings.md#deleted-rows-come-back-under-a-filter).
        wrong: [read_over_the_gap]
      dv_sparse_actions_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_storage_absolute:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_storage_changes:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      dv_storage_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      evolve_add_field_key:
        unsupported: [read_latest]
      evolve_overwrite_types_parsed:
        note: A checkpoint's typed statistics are read by a later schema (docs/findings.md#a-checkpoints-typed-statistics-are-read-by-a-later-schema).
        crash: [read_data, read_latest, read_latest.count, read_partition]
      feed_added_column:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [after_cdf]
      feed_bad_ranges:
        unsupported: [backwards_cdf, ends_late_cdf]
      feed_change_type_in_data_id:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      feed_change_type_in_data_name:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      feed_change_type_in_data_none:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      feed_enabled_for_a_while:
        unsupported: [before_cdf, first_spell_cdf]
      feed_encoded_file_name:
        note: The feed does not decode an added file's path (docs/findings.md#the-feed-does-not-decode-an-added-files-path).
        error: [all_cdf]
      feed_file_with_vector:
        note: The feed ignores the deletion vector of an added file (docs/findings.md#the-feed-ignores-the-deletion-vector-of-an-added-file).
        wrong: [added_cdf]
        unsupported: [removed_cdf]
      feed_filters:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [by_type_cdf, by_version_cdf, copied_row_cdf, old_value_cdf]
      feed_first_commit:
        unsupported: [zero_cdf]
      feed_in_commit_switched_off:
        unsupported: [while_on_cdf]
      feed_in_commit_timestamps:
        unsupported: [across_cdf]
      feed_inserts_in_change_files:
        note: The feed reports an append twice if it has change files (docs/findings.md#the-feed-reports-an-append-twice-if-it-has-change-files).
        wrong: [all_cdf]
      feed_large:
        unsupported: [vector_cdf]
      feed_mapped_id:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [after_the_rename_cdf]
      feed_mapped_id_other_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name). The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files)."
        wrong: [read_latest]
        error: [after_the_rename_cdf]
      feed_mapped_name:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [after_the_rename_cdf]
      feed_mixed_sources:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      feed_partitions_flat:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf, one_city_cdf]
      feed_partitions_hive:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf, one_city_cdf]
      feed_partitions_misleading:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf, one_city_cdf]
      feed_paths_absolute:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      feed_paths_escaped:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      feed_shared_file:
        note: The feed reports an append twice if it has change files (docs/findings.md#the-feed-reports-an-append-twice-if-it-has-change-files).
        wrong: [all_cdf]
      feed_time_of_the_file:
        unsupported: [no_commit_info_cdf, other_time_cdf]
      feed_typed_partitions:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      feed_vacuumed:
        unsupported: [change_file_cdf, removed_file_cdf]
      feed_vector_shrinks:
        unsupported: [vector_dropped_cdf]
      feed_vectors_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      feed_version_ranges:
        unsupported: [middle_cdf, nothing_cdf]
      feed_without_commit_info:
        note: The feed needs `commitInfo` (docs/findings.md#the-feed-needs-commitinfo).
        error: [all_cdf]
      info_free_form_nested:
        note: "`commitInfo` is parsed by Spark's types (docs/findings.md#commitinfo-is-parsed-by-sparks-types)."
        error: [read_latest, read_latest.count, snapshot_latest]
      info_free_form_other_types:
        note: "`commitInfo` is parsed by Spark's types (docs/findings.md#commitinfo-is-parsed-by-sparks-types)."
        error: [read_latest, read_latest.count, snapshot_latest]
      live_fault_checkpoint_v2:
        supported: [snapshot_latest]
      live_rival_upkeep_vectors:
        supported: [snapshot_latest]
      log_gap:
        note: A gap in the log ends it silently (docs/findings.md#a-gap-in-the-log-ends-it-silently).
        wrong: [read_latest]
      log_invalid_metadata_schema_not_struct:
        note: It throws an index or null pointer exception where it should refuse the table.
        crash: [read_latest]
      log_line_order_vector:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      log_remove_near_miss_vector:
        note: A `remove` matches a file by its path alone (docs/findings.md#a-remove-matches-a-file-by-its-path-alone).
        wrong: [read_latest, read_latest.count]
      multi_partitioned:
        note: Binary partition values are refused (docs/findings.md#binary-partition-values-are-refused).
        error: [read_latest]
      multi_partitioned_2:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest]
      op_rewrite_keeps_values_delete:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_copied, read_latest]
      op_rewrite_keeps_values_merge:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_copied, read_latest]
      op_rewrite_keeps_values_update:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_copied, read_latest]
      pair_feed_vectors_mapping_id:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      pair_feed_vectors_mapping_name:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      pair_feed_widening:
        unsupported: [after_cdf]
      pair_history_id_timestamps:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      pair_history_id_tracking:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      pair_history_name_timestamps:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      pair_history_name_tracking:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      pair_history_vectors_feed:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      pair_history_vectors_timestamps:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      pair_history_vectors_tracking:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      pair_types_variant_feed:
        unsupported: [the_delete_cdf]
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
      pair_vectors_added_column_id:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest, read_only_the_new]
      pair_vectors_paths_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
      pair_vectors_paths_escaped:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      part_binary_zero_byte:
        note: Binary partition values are refused (docs/findings.md#binary-partition-values-are-refused).
        error: [read_latest]
      part_empty_is_null_binary:
        note: Binary partition values are refused (docs/findings.md#binary-partition-values-are-refused).
        error: [read_latest, read_missing, read_present]
      part_empty_is_null_timestamp:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_missing, read_present]
      part_far_times_timestamp:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_late, read_latest]
      part_feed_types:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [all_cdf]
      part_mapped_types_id_json:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_missing, read_ntz]
      part_mapped_types_id_parsed:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_missing, read_ntz]
      part_mapped_types_name_json:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_ntz]
      part_mapped_types_name_parsed:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest, read_ntz]
      part_text_form_iso_millis:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_equal, read_latest]
      part_text_form_iso_seconds:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_equal, read_latest]
      part_timestamp_zoneless:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_june, read_present]
      part_type_binary_json:
        note: Binary partition values are refused (docs/findings.md#binary-partition-values-are-refused).
        error: [read_above, read_equal, read_latest, read_missing, read_up_to]
      part_type_binary_parsed:
        note: Binary partition values are refused (docs/findings.md#binary-partition-values-are-refused).
        error: [read_above, read_equal, read_latest, read_missing, read_up_to]
      part_type_timestamp_json:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_above, read_equal, read_latest, read_missing, read_up_to]
      part_type_timestamp_parsed:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_above, read_equal, read_latest, read_missing, read_up_to]
      part_write_rewrite_timestamp:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest]
      part_write_types_binary:
        note: Binary partition values are refused (docs/findings.md#binary-partition-values-are-refused).
        error: [read_latest]
      part_write_types_timestamp:
        note: ISO 8601 timestamp partition values are refused (docs/findings.md#iso-8601-timestamp-partition-values-are-refused).
        error: [read_latest]
      path_absolute_encoded_checkpoint:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
      path_absolute_encoded_commits:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
      path_absolute_plain_checkpoint:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
      path_absolute_plain_commits:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
      path_file_names_colon:
        note: "On a local disk, a colon in a file name is taken for a scheme."
        error: [read_latest]
      path_rooted:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
      pq_hybrid_rewritten:
        unsupported: [updated_cdf]
      pq_int96:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_before_1970, read_equal, read_latest]
      pq_int96_far_nested:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      pq_int96_far_top:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      pq_int96_nested_array:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      pq_int96_nested_map:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      pq_int96_nested_struct:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      pq_old_lists_unannotated_list_in_struct:
        note: It throws a class cast exception on a list without an annotation.
        crash: [read_latest]
      pq_old_lists_unannotated_one_field:
        note: It throws a class cast exception on a list without an annotation.
        crash: [read_latest]
      pq_timestamp_units_int96:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_between_units, read_latest]
      pq_timestamp_units_millis:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_between_units, read_latest]
      proto_legacy_mapping_7:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      proto_listed_not_active_v2Checkpoint:
        supported: [snapshot_latest]
      proto_listed_not_active_vacuumProtocolCheck:
        unsupported: [read_latest, read_latest.count]
      proto_v2_checkpoint_dropped:
        supported: [read_latest, read_latest.count, snapshot_latest]
      rt_compacted:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      rt_feed:
        note: The feed refuses a version that removes whole files (docs/findings.md#the-feed-refuses-a-version-that-removes-whole-files).
        error: [deletes_cdf]
      stats_log_files_compacted:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_bounds, read_floored, read_latest, read_null_partition]
      stats_log_files_neither:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_bounds, read_floored, read_latest, read_null_partition]
      stats_log_files_parts:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_bounds, read_floored, read_latest, read_null_partition]
      stats_log_files_text:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_bounds, read_floored, read_latest, read_null_partition]
      stats_long_strings_prefix:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
      stats_single_row:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      stats_string_edges_cut_short:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_at_max]
      stats_tight_timestamp:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_above_bound, read_latest]
      stats_timestamp_floored_timestamp_json:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_above_bound, read_at_max, read_at_min, read_from_max, read_latest,
          read_not_bound, read_not_up_to]
      stats_timestamp_floored_timestamp_parsed:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_above_bound, read_at_max, read_at_min, read_from_max, read_latest,
          read_not_bound, read_not_up_to]
      stats_timestamp_form_micros:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_at_max, read_at_min, read_latest]
      stats_timestamp_form_offset:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_at_max, read_at_min, read_latest]
      stats_timestamp_nested:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_last, read_latest, read_zoned, read_zoneless]
      stats_type_wide_decimal_json:
        note: Decimal bounds lose digits (docs/findings.md#decimal-bounds-lose-digits).
        error: [read_above_min, read_at_max, read_at_min, read_below_max, read_greatest, read_least]
      stats_write_decimals_18_4:
        note: Decimal bounds lose digits (docs/findings.md#decimal-bounds-lose-digits).
        wrong: [read_negative, read_positive]
      type_far_timestamps_timestamp:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      type_map_keys_array:
        unsupported: [read_latest]
      type_map_keys_struct:
        unsupported: [read_latest]
      type_primitives_nested:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      type_timestamps_timestamp:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_before_1970, read_latest]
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
        unsupported: [all_cdf]
      variant_preview_alone:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_preview_preview_type:
        unsupported: [read_latest, read_latest.count]
      wf_clustered_name:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_by_key, read_latest, read_latest.count]
      wf_iceberg_nested_ids_id:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      wf_iceberg_nested_ids_name:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count]
      wf_iceberg_partitions_v1:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count, read_one]
      wf_iceberg_partitions_v2:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count, read_one]
      wf_materialized_partitions_name:
        note: Column mapping on reader version 2 with writer version 7 is refused (docs/findings.md#column-mapping-on-reader-version-2-with-writer-version-7-is-refused).
        error: [read_latest, read_latest.count, read_two_cities]
      widen_dropped:
        supported: [read_latest, read_latest.count]
      widen_preview_alone:
        unsupported: [read_beyond_a_byte, read_latest, read_latest.count]
      write_files_int96_early:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      write_files_int96_far:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [read_latest]
      write_files_vectors_inline:
        note: Inline and absolute deletion vectors are refused (docs/findings.md#inline-and-absolute-deletion-vectors-are-refused).
        error: [read_latest, read_latest.count]
      write_merge_moves_partition_feed:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      write_merge_row_ids_vectors:
        note: A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        crash: [read_latest]
      write_vacuum_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
readers_on_s3:
  trino:
    unsupported: []
    tables:
      path_file_names_colon:
        supported: [read_latest]
writers_on_s3:
  trino:
    unsupported: [catalogManaged, checkpoint, clustering, create+rowTracking, deletionVectors,
      icebergCompatV1, icebergCompatV2, inCommitTimestamp, materializePartitionColumns,
      overwrite, restore, typeWidening, typeWidening-preview, variantType, variantType-preview]
    tables:
      all_features_at_once_id:
        supported: [v0_append, v1_delete, v2_alter, v3_append]
      all_features_at_once_name:
        supported: [v0_append, v1_delete, v2_alter, v3_append]
      all_features_one_by_one:
        unsupported: [v2_alter, v3_alter]
      all_writer_rules:
        unsupported: [create, v0_append]
      check_constraints:
        supported: [v2_refuses_1]
      ckpt_choose_for_version_classic:
        error: [v3_append, v5_append]
      ckpt_choose_for_version_json_sidecars:
        unsupported: [v3_append, v5_append]
      ckpt_choose_for_version_parts:
        error: [v3_append, v5_append]
      ckpt_hint_stale_classic:
        error: [v3_append, v4_append]
      ckpt_hint_stale_json_sidecars:
        unsupported: [v3_append, v4_append]
      ckpt_hint_stale_parts:
        error: [v3_append, v4_append]
      ckpt_mapping_classic_id:
        unsupported: [create]
      ckpt_mapping_classic_name:
        unsupported: [create]
      ckpt_mapping_json_id:
        unsupported: [create]
      ckpt_mapping_json_name:
        unsupported: [create]
      ckpt_mapping_parquet_sidecars_id:
        unsupported: [create]
      ckpt_mapping_parquet_sidecars_name:
        unsupported: [create]
      ckpt_mapping_parts_id:
        unsupported: [create]
      ckpt_mapping_parts_name:
        unsupported: [create]
      ckpt_partition_parsed_classic:
        unsupported: [create]
      ckpt_partition_parsed_json_sidecars:
        unsupported: [create]
      ckpt_partition_parsed_parquet:
        unsupported: [create]
      ckpt_partition_parsed_parts:
        unsupported: [create]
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
      ckpt_stats_classic_both:
        unsupported: [create]
      ckpt_stats_classic_neither:
        unsupported: [create]
      ckpt_stats_classic_struct:
        unsupported: [create]
      ckpt_stats_classic_text:
        unsupported: [create]
      ckpt_stats_json_sidecars_both:
        unsupported: [create]
      ckpt_stats_json_sidecars_neither:
        unsupported: [create]
      ckpt_stats_json_sidecars_struct:
        unsupported: [create]
      ckpt_stats_json_sidecars_text:
        unsupported: [create]
      ckpt_struct_stats_new_column:
        error: [v3_append]
        unsupported: [create]
      ckpt_struct_stats_types_int96:
        unsupported: [create]
      ckpt_struct_stats_types_micros:
        unsupported: [create]
      ckpt_v1_under_v2_feature:
        unsupported: [create]
      ckpt_vector_restored_classic:
        supported: [v0_append, v1_delete, v3_delete]
      ckpt_vector_restored_json:
        supported: [v0_append, v1_delete, v3_delete]
      ckpt_vector_restored_parts:
        supported: [v0_append, v1_delete, v3_delete]
      ckpt_vectors_classic:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      ckpt_vectors_json:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      ckpt_vectors_json_sidecars:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      ckpt_vectors_parquet_sidecars:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      ckpt_vectors_parts:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      ckpt_vectors_struct_stats_classic:
        supported: [v0_append, v1_delete]
      ckpt_vectors_struct_stats_json_sidecars:
        supported: [v0_append, v1_delete]
      ckpt_widening_classic:
        supported: [v0_append, v1_append, v2_alter]
      ckpt_widening_json_sidecars:
        supported: [v0_append, v1_append, v2_alter]
      ckpt_widening_parquet:
        supported: [v0_append, v1_append, v2_alter]
      ckpt_widening_parts:
        supported: [v0_append, v1_append, v2_alter]
      ckpt_write_cleanup:
        error: [v3_delete, v4_append]
        unsupported: [create]
      ckpt_write_not_null_partition:
        unsupported: [create]
      cm_awkward_display_names_id:
        unsupported: [create]
      cm_awkward_display_names_name:
        unsupported: [create]
      cm_crossed_partitions_checkpoint:
        unsupported: [create]
      cm_crossed_partitions_commits:
        unsupported: [create, v1_alter]
      cm_filter_beside_required_field:
        unsupported: [create]
      cm_nested_changes_id:
        unsupported: [v1_alter, v2_alter, v3_alter]
      cm_nested_changes_name:
        unsupported: [v1_alter, v2_alter, v3_alter]
      cm_nested_swap_checkpoint:
        unsupported: [create]
      cm_nested_swap_commits:
        unsupported: [create, v1_alter, v2_alter]
      cm_partition_types_id_ntz:
        note: A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping).
        wrong: [create]
      cm_partition_types_id_timestamp:
        wrong: [v0_append]
      cm_partition_types_name_ntz:
        note: A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping).
        wrong: [create]
      cm_partition_types_name_timestamp:
        wrong: [v0_append]
      cm_reordered_id:
        unsupported: [v1_alter]
      cm_reordered_name:
        unsupported: [v1_alter]
      cm_switched_off:
        unsupported: [v2_alter]
      cm_switched_on:
        unsupported: [v1_alter, v2_alter]
      cm_two_level_lists_id:
        unsupported: [create]
      cm_two_level_lists_name:
        unsupported: [create]
      compact_other_actions:
        wrong: [v1_alter]
        unsupported: [v2_append]
      dv_absolute_encoded:
        supported: [v0_append, v1_delete]
      dv_offsets_shared_absolute:
        supported: [v0_append, v1_delete]
      dv_old_vector_lost:
        supported: [v2_delete]
      dv_one_row_updated_twice:
        supported: [v2_update]
      dv_purge:
        supported: [v1_delete, v2_optimize]
      dv_purged_after_checkpoint:
        supported: [v0_append, v1_delete, v2_alter]
      dv_replaced_after_checkpoint_file_reversed:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      dv_replaced_after_checkpoint_file_usual:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      dv_replaced_after_checkpoint_inline_reversed:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      dv_replaced_after_checkpoint_inline_usual:
        supported: [v0_append, v1_delete, v2_delete, v3_delete]
      dv_storage_absolute:
        supported: [v0_append, v1_delete]
      evolve_add_column_json:
        unsupported: [create]
      evolve_add_column_parsed:
        unsupported: [create]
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
        error: [v3_append]
        unsupported: [create]
      evolve_default_not_read:
        unsupported: [v2_alter, v3_append, v4_alter]
      evolve_default_partition:
        unsupported: [create, v0_append]
      evolve_drop_not_null:
        unsupported: [create]
      evolve_filter_added_field:
        unsupported: [v1_alter]
      evolve_filter_added_timestamp:
        note: Adding a `timestamp_ntz` column does not switch on its feature (docs/findings.md#adding-a-timestamp_ntz-column-does-not-switch-on-its-feature).
        wrong: [v1_alter]
      evolve_insert_first:
        unsupported: [v1_alter]
      evolve_overwrite_types_json:
        unsupported: [create]
      evolve_overwrite_types_parsed:
        unsupported: [create]
      evolve_reorder_json:
        unsupported: [create, v1_alter]
      evolve_reorder_parsed:
        error: [v4_append]
        unsupported: [create]
      evolve_rewrite_old_files:
        unsupported: [v2_alter]
      feed_column_metadata_default:
        unsupported: [v1_alter, v2_append]
      feed_identity:
        unsupported: [create, v0_append, v1_append]
      feed_mapped_id:
        unsupported: [v1_alter]
      feed_mapped_name:
        unsupported: [v1_alter]
      feed_not_enabled:
        unsupported: [create]
      feed_partitions_flat:
        unsupported: [v0_append, v1_update, v2_delete]
      feed_partitions_hive:
        unsupported: [v0_append, v1_update, v2_delete]
      feed_partitions_misleading:
        unsupported: [v0_append, v1_update, v2_delete]
      feed_typed_partitions:
        wrong: [v0_append]
        unsupported: [v1_update]
      generated_columns:
        unsupported: [create, v1_append]
      live_fault_checkpoint_v2:
        unsupported: [create, v0_append, v1_delete, v2_append]
      live_fault_old_checkpoint:
        unsupported: [create]
      live_race_append_tracking:
        unsupported: [v0_append]
      live_race_constraint_tracking:
        unsupported: [v0_append]
      live_race_delete_tracking:
        unsupported: [v0_append]
      live_race_idempotent_tracking:
        unsupported: [v0_append]
      live_race_merge_tracking:
        unsupported: [v0_append]
      live_race_optimize_tracking:
        unsupported: [v0_append]
      live_race_overwrite_tracking:
        unsupported: [v0_append]
      live_race_protocol_tracking:
        unsupported: [v0_append]
      live_race_schema_tracking:
        unsupported: [v0_append]
      live_race_update_tracking:
        unsupported: [v0_append]
      live_read_checkpoint_classic:
        error: [v3_append]
        unsupported: [v2_alter]
      live_read_checkpoint_parts:
        error: [v3_append]
        unsupported: [v2_alter]
      live_read_checkpoint_sidecars:
        unsupported: [v2_alter, v3_append]
      live_rival_identity:
        unsupported: [create, v0_append]
      live_sweep_tracking:
        unsupported: [v0_append, v1_append, v2_append]
      log_line_order_rewrite:
        unsupported: [create]
      log_metadata_replaced_no_partitions:
        unsupported: [create, v1_alter]
      log_metadata_replaced_other_partitions:
        unsupported: [create, v1_alter]
      log_restore_schema:
        unsupported: [v1_alter]
      multi_partitioned:
        error: [v0_append, v1_append]
      no_replay:
        error: [v3_vacuum]
      no_stats:
        unsupported: [create]
      op_delete_nulls_false:
        unsupported: [create]
      op_delete_nulls_true:
        supported: [v2_delete]
      op_escaped_partitions:
        error: [v0_append, v3_merge]
      op_past_a_batch_false:
        unsupported: [create]
      op_rewrite_keeps_values_delete:
        note: Timestamps are cut to milliseconds (docs/findings.md#timestamps-are-cut-to-milliseconds).
        wrong: [v0_append, v1_delete]
      op_rewrite_keeps_values_merge:
        wrong: [v0_append, v1_merge]
      op_rewrite_keeps_values_update:
        wrong: [v0_append, v1_update]
      op_update_old_values_false:
        unsupported: [create]
      pair_history_id_feed:
        unsupported: [create, v2_optimize]
      pair_history_id_tracking:
        unsupported: [v0_append, v1_delete, v2_optimize, v3_update]
      pair_history_name_feed:
        unsupported: [create]
      pair_history_name_tracking:
        unsupported: [v0_append, v1_delete, v2_optimize, v3_update]
      pair_types_ntz_feed:
        unsupported: [create]
      pair_types_ntz_id:
        unsupported: [create]
      pair_types_ntz_name:
        unsupported: [create]
      pair_types_void_feed:
        unsupported: [create, v0_append, v1_delete]
      pair_types_void_id:
        unsupported: [create, v0_append, v1_delete]
      pair_types_void_name:
        unsupported: [create, v0_append, v1_delete]
      pair_vectors_paths_absolute:
        supported: [v0_append, v1_delete]
      part_binary_zero_byte:
        error: [v0_append]
      part_boolean_json:
        unsupported: [create]
      part_boolean_parsed:
        unsupported: [create]
      part_char:
        unsupported: [create]
      part_column_name_capitals:
        unsupported: [create]
      part_column_order_json:
        unsupported: [create]
      part_column_order_parsed:
        unsupported: [create]
      part_empty_is_null_binary:
        error: [v0_append]
      part_escaped_folder_control:
        error: [v0_append]
      part_escaped_folder_unicode:
        error: [v0_append]
      part_far_times_timestamp:
        wrong: [v0_append]
      part_feed_types:
        wrong: [v0_append]
        unsupported: [v1_update, v2_delete]
      part_hive_placeholder:
        note: The partition `__HIVE_DEFAULT_PARTITION__` is merged with the null one (docs/findings.md#the-partition-__hive_default_partition__-is-merged-with-the-null-one).
        wrong: [v0_append]
      part_interval_day_to_second:
        unsupported: [create]
      part_interval_hour_to_minute:
        unsupported: [create]
      part_interval_year:
        unsupported: [create]
      part_interval_year_to_month:
        unsupported: [create]
      part_mapped_types_id_json:
        unsupported: [create]
      part_mapped_types_id_parsed:
        unsupported: [create]
      part_mapped_types_name_json:
        unsupported: [create]
      part_mapped_types_name_parsed:
        unsupported: [create]
      part_not_null_json:
        unsupported: [create]
      part_not_null_parsed:
        unsupported: [create]
      part_string_verbatim_json:
        error: [v0_append]
        unsupported: [create]
      part_string_verbatim_parsed:
        unsupported: [create]
      part_timestamp_zoneless:
        wrong: [v0_append]
      part_type_binary_json:
        error: [v0_append]
        unsupported: [create]
      part_type_binary_parsed:
        unsupported: [create]
      part_type_byte_json:
        unsupported: [create]
      part_type_byte_parsed:
        unsupported: [create]
      part_type_date_json:
        unsupported: [create]
      part_type_date_parsed:
        unsupported: [create]
      part_type_decimal_json:
        unsupported: [create]
      part_type_decimal_parsed:
        unsupported: [create]
      part_type_double_json:
        unsupported: [create]
      part_type_double_parsed:
        unsupported: [create]
      part_type_float_json:
        unsupported: [create]
      part_type_float_parsed:
        unsupported: [create]
      part_type_int_json:
        unsupported: [create]
      part_type_int_parsed:
        unsupported: [create]
      part_type_long_json:
        unsupported: [create]
      part_type_long_parsed:
        unsupported: [create]
      part_type_ntz_json:
        unsupported: [create]
      part_type_ntz_parsed:
        unsupported: [create]
      part_type_short_json:
        unsupported: [create]
      part_type_short_parsed:
        unsupported: [create]
      part_type_string_json:
        error: [v0_append]
        unsupported: [create]
      part_type_string_parsed:
        unsupported: [create]
      part_type_timestamp_json:
        wrong: [v0_append]
        unsupported: [create]
      part_type_timestamp_parsed:
        unsupported: [create]
      part_type_wide_decimal_json:
        unsupported: [create]
      part_type_wide_decimal_parsed:
        unsupported: [create]
      part_write_rewrite_timestamp:
        wrong: [v0_append]
        error: [v1_merge, v2_merge, v3_update, v4_delete]
      part_write_rewrite_unicode:
        note: A partition value must be printable ASCII (docs/findings.md#a-partition-value-must-be-printable-ascii).
        error: [v0_append, v1_merge, v2_merge, v3_update]
      part_write_types_binary:
        error: [v0_append]
      part_write_types_timestamp:
        wrong: [v0_append]
      path_encodings_everything:
        error: [v0_append]
      pq_codec_gzip:
        unsupported: [create]
      pq_codec_lz4:
        unsupported: [create]
      pq_codec_lz4_raw:
        unsupported: [create]
      pq_codec_none:
        unsupported: [create]
      pq_codec_zstd:
        unsupported: [create]
      pq_int96:
        wrong: [v0_append]
      pq_int96_far_nested:
        wrong: [v0_append]
      pq_int96_far_top:
        wrong: [v0_append]
      pq_int96_nested_array:
        wrong: [v0_append]
      pq_int96_nested_map:
        wrong: [v0_append]
      pq_int96_nested_struct:
        wrong: [v0_append]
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
      pq_properties_in_checkpoint_gzip_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_uncompressed_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_zstd:
        unsupported: [create]
      pq_timestamp_units_int96:
        wrong: [v0_append]
      pq_timestamp_units_millis:
        wrong: [v0_append]
      proto_listed_not_active_columnMapping:
        unsupported: [create]
      proto_listed_not_active_timestampNtz:
        unsupported: [create]
      proto_listed_not_active_v2Checkpoint:
        unsupported: [create, v0_append]
      proto_listed_not_active_vacuumProtocolCheck:
        unsupported: [create, v0_append]
      proto_protected_cleanup:
        unsupported: [create]
      proto_protected_drop_mapping:
        unsupported: [v2_alter, v4_alter, v5_append]
      proto_protected_drop_vectors:
        unsupported: [v8_append]
      proto_upgrades:
        unsupported: [v1_alter]
        supported: [v3_refuses_1]
      proto_v2_checkpoint_dropped:
        unsupported: [create, v0_append, v1_alter]
      proto_write_restore_keeps_features:
        wrong: [v1_alter]
      rt_enabled_later:
        unsupported: [v1_alter, v2_append]
      rt_feed:
        unsupported: [v0_append, v1_delete]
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
        unsupported: [v0_append, v3_append]
      rt_stored_and_fresh:
        unsupported: [v0_append, v1_merge]
      stats_as_struct:
        unsupported: [create]
      stats_columns_changed_json:
        unsupported: [create, v1_alter]
      stats_columns_changed_parsed:
        unsupported: [create]
      stats_detail_counts_json:
        unsupported: [create]
      stats_detail_counts_parsed:
        unsupported: [create]
      stats_detail_none_json:
        unsupported: [create]
      stats_detail_none_parsed:
        unsupported: [create]
      stats_detail_nulls_json:
        unsupported: [create]
      stats_detail_nulls_parsed:
        unsupported: [create]
      stats_dotted_name_json:
        unsupported: [create]
      stats_dotted_name_parsed:
        unsupported: [create]
      stats_indexed_columns_listed:
        unsupported: [create]
      stats_indexed_columns_mid_struct:
        unsupported: [create]
      stats_indexed_columns_zero:
        unsupported: [create]
      stats_log_files_compacted:
        wrong: [v0_append]
        unsupported: [create]
      stats_log_files_neither:
        unsupported: [create]
      stats_log_files_parts:
        unsupported: [create]
      stats_log_files_sidecars:
        unsupported: [create]
      stats_log_files_text:
        unsupported: [create]
      stats_log_files_v2_json:
        unsupported: [create]
      stats_member_names:
        unsupported: [create]
      stats_nested_name_json:
        unsupported: [create]
      stats_nested_name_parsed:
        unsupported: [create]
      stats_nested_none_json:
        unsupported: [create]
      stats_nested_none_parsed:
        unsupported: [create]
      stats_null_counts_json:
        unsupported: [create]
      stats_null_counts_parsed:
        unsupported: [create]
      stats_past_32_columns_json:
        unsupported: [create]
      stats_past_32_columns_parsed:
        unsupported: [create]
      stats_required_field_one_value:
        unsupported: [create]
      stats_skip_keeps_removes_extended_json:
        unsupported: [create]
      stats_skip_keeps_removes_extended_parsed:
        unsupported: [create]
      stats_skip_keeps_removes_minimal_json:
        unsupported: [create]
      stats_skip_keeps_removes_minimal_parsed:
        unsupported: [create]
      stats_skip_newer_add_parsed:
        supported: [v0_append, v2_delete]
      stats_struct_nulls:
        unsupported: [create]
      stats_timestamp_floored_timestamp_json:
        wrong: [v0_append]
        unsupported: [create]
      stats_timestamp_floored_timestamp_ntz_json:
        unsupported: [create]
      stats_timestamp_floored_timestamp_ntz_parsed:
        unsupported: [create]
      stats_timestamp_floored_timestamp_parsed:
        unsupported: [create]
      stats_timestamp_form_micros:
        wrong: [v0_append]
      stats_timestamp_form_offset:
        wrong: [v0_append]
      stats_timestamp_nested:
        wrong: [v0_append]
      stats_type_byte_json:
        unsupported: [create]
      stats_type_byte_parsed:
        unsupported: [create]
      stats_type_date_json:
        unsupported: [create]
      stats_type_date_parsed:
        unsupported: [create]
      stats_type_decimal_json:
        unsupported: [create]
      stats_type_decimal_parsed:
        unsupported: [create]
      stats_type_double_json:
        unsupported: [create]
      stats_type_double_parsed:
        unsupported: [create]
      stats_type_float_json:
        unsupported: [create]
      stats_type_float_parsed:
        unsupported: [create]
      stats_type_int_json:
        unsupported: [create]
      stats_type_int_parsed:
        unsupported: [create]
      stats_type_long_json:
        unsupported: [create]
      stats_type_long_parsed:
        unsupported: [create]
      stats_type_ntz_json:
        unsupported: [create]
      stats_type_ntz_parsed:
        unsupported: [create]
      stats_type_short_json:
        unsupported: [create]
      stats_type_short_parsed:
        unsupported: [create]
      stats_type_string_json:
        unsupported: [create]
      stats_type_string_parsed:
        unsupported: [create]
      stats_type_timestamp_json:
        unsupported: [create]
      stats_type_timestamp_parsed:
        unsupported: [create]
      stats_type_wide_decimal_json:
        unsupported: [create]
      stats_type_wide_decimal_parsed:
        unsupported: [create]
      stats_wide_bounds_tight_parsed:
        supported: [v0_append, v1_delete]
      stats_wide_bounds_wide_parsed:
        supported: [v0_append, v1_delete]
      stats_write_largest_decimal:
        unsupported: [create]
      timestamp_ntz:
        unsupported: [create]
      travel_after_cleanup_file:
        error: [v4_append]
        unsupported: [create]
      travel_after_cleanup_in_commit:
        supported: [v0_append, v1_append, v2_append, v3_append]
      travel_by_time_file:
        unsupported: [create]
      travel_enabled_before_checkpoint:
        supported: [v2_append, v3_append]
      type_char:
        unsupported: [create]
      type_column_metadata:
        unsupported: [create]
      type_column_names_capitals:
        unsupported: [create]
      type_column_names_unicode:
        unsupported: [create]
      type_far_timestamps_timestamp:
        wrong: [v0_append]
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
      type_primitives_nested:
        wrong: [v0_append]
      type_required_in_null_element:
        unsupported: [create]
      type_timestamps_timestamp:
        wrong: [v0_append]
      type_udt_vector_id:
        unsupported: [create, v0_append]
      type_udt_vector_name:
        unsupported: [create, v0_append]
      type_udt_vector_none:
        unsupported: [create]
      type_void_changed:
        unsupported: [create, v0_append, v1_alter]
      type_void_field:
        unsupported: [create, v0_append]
      type_void_json:
        unsupported: [create, v0_append]
      type_void_parsed:
        unsupported: [create]
      type_void_unwritable_array:
        unsupported: [v1_alter, v1_refuses_1]
      type_void_unwritable_map:
        unsupported: [v1_alter, v1_refuses_1]
      type_void_unwritable_struct:
        unsupported: [v1_alter, v1_refuses_1]
      variant_with_features_id:
        supported: [v0_append, v1_delete]
      variant_with_features_name:
        supported: [v0_append, v1_delete]
      variant_with_features_none:
        supported: [v0_append, v1_delete]
      wf_append_only_legacy:
        unsupported: [create]
      wf_append_only_toggled:
        unsupported: [v2_alter, v3_alter, v5_alter]
      wf_append_only_vectors:
        supported: [v0_refuses_1, v0_refuses_2, v0_refuses_3, v0_refuses_5, v2_refuses_1]
      wf_char_limits:
        unsupported: [create]
      wf_check_added_and_dropped:
        unsupported: [v0_refuses_1, v2_alter, v3_alter]
      wf_check_constraints:
        note: A null passes a constraint (docs/findings.md#a-null-passes-a-constraint).
        wrong: [v0_refuses_3]
        unsupported: [create]
      wf_check_special_columns_name:
        unsupported: [create, v0_append]
      wf_check_special_columns_none:
        note: Some constraints stop every append (docs/findings.md#some-constraints-stop-every-append).
        error: [v0_append]
        unsupported: [create]
      wf_defaults:
        unsupported: [create, v0_append, v1_alter, v2_alter, v3_append]
      wf_generated:
        unsupported: [create, v0_append, v1_update]
      wf_generated_partition:
        unsupported: [create, v0_append]
      wf_iceberg_limits:
        supported: [v0_refuses_1]
      wf_identity_down:
        unsupported: [create, v0_append, v1_delete, v2_append]
      wf_identity_explicit:
        unsupported: [create, v0_append, v1_append]
      wf_identity_up:
        unsupported: [create, v0_append, v1_delete, v2_append]
      wf_invariant_legacy:
        wrong: [v0_refuses_2]
        unsupported: [create]
      wf_invariant_listed:
        note: Some constraints stop every append (docs/findings.md#some-constraints-stop-every-append).
        error: [v0_append]
        unsupported: [create]
      wf_materialized_partitions_name:
        unsupported: [create]
      wf_materialized_partitions_none:
        unsupported: [create]
      wf_not_null:
        note: "`NOT NULL` is not enforced inside a struct (docs/findings.md#not-null-is-not-enforced-inside-a-struct)."
        wrong: [v0_refuses_2]
        unsupported: [create]
live:
  trino:
    unsupported: [alter, append+deletionVectors, appendOnly, changeDataFeed+deletionVectors,
      changeDataFeed+update, checkpoint, delete+deletionVectors, deletionVectors+optimize,
      deletionVectors+update, deletionVectors+vacuum, domainMetadata, identityColumns,
      inCommitTimestamp, overwrite, restore, timestamp, txn_append, typeWidening,
      typeWidening-preview, v2Checkpoint, vacuumProtocolCheck, variantType, version]
    tables:
      apptxn_latest_wins:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
      ckpt_only_newer:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      cm_switched_on:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
        unsupported: [sweep_append.commit.kill]
      compact_overlapping:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
      crc_with_features:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). A partitioned table with deletion vectors cannot be read (docs/findings.md#a-partitioned-table-with-deletion-vectors-cannot-be-read).
        wrong: [refresh_replaced]
        crash: [sweep_read]
      dv_one_row_updated_twice:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      evolve_after_checkpoint:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
      feed_merge:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_merge.listing.fail]
        unsupported: [sweep_merge.commit.kill]
      live_fault_after_commit:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_append_meets_append]
      live_fault_conflict_check:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_append_rival_cut, live_delete_rival_cut]
      live_fault_in_doubt:
        note: An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [live_append_then_commits_fail, live_append_then_listing_fails]
      live_fault_kill:
        supported: [live_new_column_at_commit]
      live_fault_lost_reply_partitions:
        note: An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [live_append_every_reply]
        supported: [live_new_column]
      live_fault_lost_reply_plain:
        note: An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [live_append_every_reply]
        supported: [live_new_column]
      live_fault_lost_reply_rival:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_append_fails_first, live_append_finds_equal_rows, live_append_finds_rival,
          live_append_second_try, live_delete_finds_rival, live_killed_at_second_try,
          live_update_second_try]
      live_race_append_feed:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_append_partitions:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_append_plain:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_delete_feed:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_delete_partitions:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_delete_plain:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_merge_feed:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_merge_partitions:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_merge_plain:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_merge_vectors:
        unsupported: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_schema,
          live_meets_update]
      live_race_optimize_feed:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_optimize_partitions:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_optimize_plain:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_schema_feed:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_schema_partitions:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_schema_plain:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_update_feed:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_update_partitions:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_update_plain:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_read_feed:
        unsupported: [live_range_meets_append]
      live_rival_checkpoint_due:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_at_2, live_at_3]
      live_rival_columns:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_append_meets_drop, live_append_meets_rename, live_drop_meets_constraint,
          live_new_column_meets_drop, live_new_column_meets_new_column,
          live_new_column_meets_rename, live_update_meets_drop_and_add]
      live_rival_partitions:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_deletes_apart, live_ids_cross, live_merges_insert_one_key, live_optimize_apart,
          live_rows_cross]
      live_rival_restore:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_append_meets_restore, live_delete_meets_restore, live_optimize_meets_restore,
          live_update_meets_restore]
      live_rival_rules:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_append_meets_mapping, live_append_meets_not_null, live_append_meets_partitioning,
          live_append_meets_tracking, live_append_meets_unknown_feature,
          live_delete_meets_append_only, live_delete_meets_feed,
          live_delete_meets_unknown_feature, live_merge_meets_feed,
          live_new_column_meets_mapping, live_optimize_meets_unknown_feature,
          live_update_meets_append_only, live_update_meets_feed]
      live_rival_several_plain:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_conflict_under_checkpoint, live_conflict_under_compaction, live_constraint_first,
          live_constraint_last, live_first_conflicts, live_last_conflicts,
          live_middle_conflicts, live_none_conflicts, live_optimize_last_conflicts]
      live_rival_whole_file:
        note: A commit overwrites a rival's (docs/findings.md#a-commit-overwrites-a-rivals).
        wrong: [live_delete, live_optimize, live_update]
      live_sweep_cleaned:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
      live_sweep_plain:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
      live_sweep_tracking:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
        unsupported: [refresh_failed_write, refresh_write]
      live_sweep_vectors:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). The feed reports an append twice if it has change files (docs/findings.md#the-feed-reports-an-append-twice-if-it-has-change-files).
        wrong: [refresh_replaced, sweep_cdf]
      log_optimize:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_optimize.listing.fail]
      log_restore:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      op_delete_partitions:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_delete.listing.fail]
      op_merge_across_partitions:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_merge.listing.fail]
      op_overwrite_all:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      pair_clustering_vectors:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      part_row_moves:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_update.listing.fail]
      path_encoded_everywhere_checksum:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A vacuum deletes live files whose paths are encoded (docs/findings.md#a-vacuum-deletes-live-files-whose-paths-are-encoded).
        wrong: [refresh_replaced, sweep_delete.listing.fail, sweep_vacuum]
      path_encoded_everywhere_classic:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A vacuum deletes live files whose paths are encoded (docs/findings.md#a-vacuum-deletes-live-files-whose-paths-are-encoded).
        wrong: [refresh_replaced, sweep_delete.listing.fail, sweep_vacuum]
      pq_codec_gzip:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
      pq_codec_lz4:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
      proto_upgrades:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      rt_merge:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
        unsupported: [refresh_vacuum]
      stats_write_long_strings:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_append.listing.fail]
      travel_enabled_midway:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
        unsupported: [refresh_failed_write, refresh_write]
      type_char:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An error after the commit deletes the committed file (docs/findings.md#an-error-after-the-commit-deletes-the-committed-file).
        wrong: [refresh_replaced, sweep_delete.listing.fail]
      variant_added:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      wf_generated:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      with_checkpoint:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      write_alter_the_rest:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      write_append_only:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). An append-only table refuses a merge that only inserts (docs/findings.md#an-append-only-table-refuses-a-merge-that-only-inserts).
        wrong: [refresh_replaced]
        error: [sweep_merge]
