# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  delta-rs:
    unsupported: [count+typeWidening, count+variantShredding, domains, read+typeWidening,
      read+variantShredding, row_tracking]
    tables:
      all_features_at_once_id:
        unsupported: [the_update_cdf]
      all_features_at_once_name:
        unsupported: [the_update_cdf]
      all_features_one_by_one:
        supported: [read_v3, read_v3.count, read_v6, read_v6.count]
      cm_id_file_without_ids:
        note: In `id` mode a file without ids is read by name (docs/findings.md#in-id-mode-a-file-without-ids-is-read-by-name).
        wrong: [read_latest]
      cm_name_ignores_ids_shifted:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        wrong: [read_latest, read_middle]
      cm_nested_name_wrong_ids:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_by_inner_field, read_latest]
      feed_change_type_in_data_id:
        unsupported: [all_cdf]
      feed_change_type_in_data_name:
        unsupported: [all_cdf]
      feed_mapped_id:
        unsupported: [after_the_rename_cdf]
      feed_mapped_id_other_names:
        unsupported: [after_the_rename_cdf]
      feed_mapped_name:
        unsupported: [after_the_rename_cdf]
      feed_paths_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [all_cdf]
      feed_time_of_the_file:
        note: The feed takes its time from `commitInfo` (docs/findings.md#the-feed-takes-its-time-from-commitinfo).
        wrong: [no_commit_info_cdf, other_time_cdf]
      feed_typed_partitions:
        note: An empty partition value of a timestamp fails the feed (docs/findings.md#an-empty-partition-value-of-a-timestamp-fails-the-feed).
        error: [all_cdf]
      feed_unknown_action:
        note: An unknown action is an error (docs/findings.md#an-unknown-action-is-an-error).
        error: [all_cdf]
      pair_feed_vectors_mapping_id:
        unsupported: [second_cdf]
      pair_feed_vectors_mapping_name:
        unsupported: [second_cdf]
      pair_feed_widening:
        unsupported: [after_cdf]
      part_empty_is_null_binary:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_string:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing, read_present]
      part_feed_types:
        note: An empty partition value of a timestamp fails the feed (docs/findings.md#an-empty-partition-value-of-a-timestamp-fails-the-feed).
        error: [all_cdf]
      part_null_in_checkpoint_empty_classic:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing]
      part_null_in_checkpoint_empty_sidecar:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing]
      stats_long_strings_prefix:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem, read_stem]
      stats_nan_double_ignore:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds).
        wrong: [read_below, read_between, read_equal, read_present]
      stats_nan_double_omit:
        note: "`v = 1.5` returns a NaN row (docs/findings.md#v--15-returns-a-nan-row)."
        wrong: [read_below, read_between, read_equal]
      stats_nan_double_text:
        note: "`v = 1.5` returns a NaN row (docs/findings.md#v--15-returns-a-nan-row)."
        wrong: [read_below, read_between, read_equal]
      stats_nan_float_ignore:
        note: A column is filled from equal bounds (docs/findings.md#a-column-is-filled-from-equal-bounds).
        wrong: [read_below, read_between, read_equal, read_present]
      stats_nan_float_omit:
        note: "`v = 1.5` returns a NaN row (docs/findings.md#v--15-returns-a-nan-row)."
        wrong: [read_below, read_between, read_equal]
      stats_nan_float_text:
        note: "`v = 1.5` returns a NaN row (docs/findings.md#v--15-returns-a-nan-row)."
        wrong: [read_below, read_between, read_equal]
      stats_string_edges_cut_short:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_at_max]
      travel_after_cleanup_file:
        note: A time before the log's start returns later rows (docs/findings.md#a-time-before-the-logs-start-returns-later-rows).
        wrong: [read_cleaned]
      travel_after_cleanup_in_commit:
        note: A time before the log's start returns later rows (docs/findings.md#a-time-before-the-logs-start-returns-later-rows).
        wrong: [read_cleaned]
      travel_by_time_file:
        note: A time before the log's start returns later rows (docs/findings.md#a-time-before-the-logs-start-returns-later-rows).
        wrong: [read_too_early]
      travel_by_time_in_commit:
        note: A time before the log's start returns later rows (docs/findings.md#a-time-before-the-logs-start-returns-later-rows).
        wrong: [read_too_early]
      type_required_in_null_element:
        note: A null element fails if its struct nests `NOT NULL` fields (docs/findings.md#a-null-element-fails-if-its-struct-nests-not-null-fields).
        error: [read_latest]
      variant_shredded_preview_preview_type:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_preview_ratified_type:
        unsupported: [read_latest, read_latest.count]
      widen_dropped:
        supported: [read_latest, read_latest.count]
      widen_preview_alone:
        unsupported: [read_beyond_a_byte, read_latest, read_latest.count]
readers_on_s3:
  delta-rs:
    unsupported: [catalogManaged]
    tables:
      catalog_unpublished_creation:
        supported: [read_first, read_first.count, read_latest, read_latest.count, read_v0, read_v0.count,
          read_v1, read_v1.count, snapshot_latest, snapshot_v0, snapshot_v1]
writers:
  delta-rs:
    unsupported: [allowColumnDefaults+alter, alter+inCommitTimestamp, checksum, clustering,
      create+inCommitTimestamp, dropNotNull, dynamic, icebergCompatV1, icebergCompatV2,
      materializePartitionColumns, moveColumn, rowTracking, set_domains, typeWidening,
      typeWidening-preview, variantShredding, variantShredding-preview]
    tables:
      all_features_at_once_id:
        supported: [v2_checkpoint, v2_checkpoint.on_dat, v2_clean_log, v2_clean_log.on_dat]
      all_features_at_once_name:
        supported: [v2_checkpoint, v2_checkpoint.on_dat, v2_clean_log, v2_clean_log.on_dat]
      all_features_one_by_one:
        unsupported: [v3_alter, v3_alter.on_dat]
      all_writer_rules:
        unsupported: [create, v0_append, v0_append.on_dat]
      catalog_row_tracking:
        supported: [create]
      catalog_unpublished_order:
        unsupported: [v3_restore, v3_restore.on_dat]
      ckpt_mapping_classic_id:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_classic_name:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_json_id:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_json_name:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_parquet_sidecars_id:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_parquet_sidecars_name:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_parts_id:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_parts_name:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_row_tracking_classic:
        supported: [v1_checkpoint, v1_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      ckpt_row_tracking_json:
        supported: [v1_checkpoint, v1_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      ckpt_row_tracking_parquet_sidecars:
        supported: [v1_checkpoint, v1_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      ckpt_row_tracking_parts:
        supported: [v1_checkpoint, v1_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      ckpt_v2_policy_with_vectors:
        note: Creating a table with deletion vectors and V2 checkpoints panics (docs/findings.md#creating-a-table-with-deletion-vectors-and-v2-checkpoints-panics).
        crash: [create]
      ckpt_widening_classic:
        supported: [v1_checkpoint, v1_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      ckpt_widening_decimal_bounds:
        supported: [v0_checkpoint, v0_checkpoint.on_dat]
      ckpt_widening_json_sidecars:
        supported: [v1_checkpoint, v1_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      ckpt_widening_parquet:
        supported: [v1_checkpoint, v1_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      ckpt_widening_parts:
        supported: [v1_checkpoint, v1_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      cm_crossed_partitions_checkpoint:
        unsupported: [v2_alter, v2_alter.on_dat]
      cm_crossed_partitions_commits:
        unsupported: [v2_alter, v2_alter.on_dat]
      cm_nested_changes_id:
        unsupported: [v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      cm_nested_changes_name:
        unsupported: [v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      cm_nested_swap_checkpoint:
        unsupported: [v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      cm_nested_swap_commits:
        unsupported: [v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      cm_rename_id:
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_rename_name:
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_reordered_id:
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_reordered_name:
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_replaced_table_id:
        note: "`RESTORE` lowers `maxColumnId` (docs/findings.md#restore-lowers-maxcolumnid)."
        wrong: [v2_restore, v2_restore.on_dat]
      cm_replaced_table_name:
        note: "`RESTORE` lowers `maxColumnId` (docs/findings.md#restore-lowers-maxcolumnid)."
        wrong: [v2_restore, v2_restore.on_dat]
      cm_switched_off:
        error: [v2_alter, v2_alter.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_switched_on:
        unsupported: [v2_alter, v2_alter.on_dat]
      column_mapping:
        unsupported: [v2_alter, v2_alter.on_dat]
      dv_property_off_unset:
        unsupported: [v2_alter, v2_alter.on_dat]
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
      evolve_after_checkpoint:
        unsupported: [v2_alter, v2_alter.on_dat]
      evolve_default_not_read:
        unsupported: [v3_append, v3_append.on_dat]
      evolve_default_partition:
        unsupported: [create, v0_append, v0_append.on_dat]
      evolve_filter_added_field:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_insert_first:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_reorder_json:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_reorder_parsed:
        unsupported: [v2_alter, v2_alter.on_dat]
      evolve_rewrite_old_files:
        unsupported: [v2_alter, v2_alter.on_dat]
      feed_column_metadata_default:
        unsupported: [v2_append, v2_append.on_dat]
      feed_identity:
        unsupported: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_mapped_id:
        unsupported: [v1_alter, v1_alter.on_dat]
      feed_mapped_name:
        unsupported: [v1_alter, v1_alter.on_dat]
      live_race_idempotent_tracking:
        supported: [v0_txn_append_again]
      live_rival_identity:
        unsupported: [v0_append, v0_append.on_dat]
      live_rival_upkeep_vectors:
        note: Creating a table with deletion vectors and V2 checkpoints panics (docs/findings.md#creating-a-table-with-deletion-vectors-and-v2-checkpoints-panics).
        crash: [create]
      live_sweep_tracking:
        supported: [v0_txn_append_again, v1_txn_append_again]
      log_metadata_replaced_no_partitions:
        unsupported: [v1_alter, v1_alter.on_dat]
      log_metadata_replaced_other_partitions:
        unsupported: [v1_alter, v1_alter.on_dat]
      multi_partitioned:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_overwrite,
          v2_overwrite.on_dat]
      pair_history_id_feed:
        unsupported: [create]
      pair_history_name_feed:
        unsupported: [create]
      pair_history_vectors_feed:
        unsupported: [create]
      part_binary_zero_byte:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_empty_is_null_binary:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null). A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [read_from_delta-rs, v0_append, v0_append.on_dat]
      part_hive_placeholder:
        note: The partition `__HIVE_DEFAULT_PARTITION__` is merged with the null one (docs/findings.md#the-partition-__hive_default_partition__-is-merged-with-the-null-one).
        wrong: [v0_append, v0_append.on_dat]
      part_interval_day_to_second:
        note: An append writes an interval's partition value as a bare count (docs/findings.md#an-append-writes-an-intervals-partition-value-as-a-bare-count).
        wrong: [v0_append, v0_append.on_dat]
      part_interval_hour_to_minute:
        note: An append writes an interval's partition value as a bare count (docs/findings.md#an-append-writes-an-intervals-partition-value-as-a-bare-count).
        wrong: [v0_append, v0_append.on_dat]
      part_interval_year:
        note: An append writes an interval's partition value as a bare count (docs/findings.md#an-append-writes-an-intervals-partition-value-as-a-bare-count).
        wrong: [v0_append, v0_append.on_dat]
      part_interval_year_to_month:
        note: An append writes an interval's partition value as a bare count (docs/findings.md#an-append-writes-an-intervals-partition-value-as-a-bare-count).
        wrong: [v0_append, v0_append.on_dat]
      part_type_binary_json:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_type_binary_parsed:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_type_double_json:
        error: [v0_append, v0_append.on_dat]
      part_type_double_parsed:
        error: [v0_append, v0_append.on_dat]
      part_write_empty:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_from_delta-rs]
      part_write_types_binary:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      path_file_names_colon:
        note: "A `remove` spells its path differently, and deleted rows come back (docs/findings.md#a-remove-spells-its-path-differently-and-deleted-rows-come-back)."
        wrong: [v1_delete.on_dat]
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
      pq_properties_in_checkpoint_gzip_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_uncompressed_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_zstd:
        unsupported: [create]
      proto_feature_dropped:
        unsupported: [v2_alter, v2_alter.on_dat]
      proto_listed_not_active_vacuumProtocolCheck:
        unsupported: [create]
      proto_protected_cleanup:
        unsupported: [create, v1_alter, v1_alter.on_dat]
      proto_protected_drop_mapping:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat, v4_alter, v4_alter.on_dat]
      proto_protected_drop_vectors:
        unsupported: [v2_alter, v2_alter.on_dat, v7_alter, v7_alter.on_dat]
      proto_v2_checkpoint_dropped:
        unsupported: [v1_alter, v1_alter.on_dat]
      proto_versions_r2_w6:
        unsupported: [v0_append.on_dat]
      rt_from_checkpoint:
        supported: [v3_checkpoint, v3_checkpoint.on_dat, v3_clean_log, v3_clean_log.on_dat]
      rt_not_enabled:
        note: Row tracking is added without `domainMetadata` (docs/findings.md#row-tracking-is-added-without-domainmetadata).
        wrong: [create]
      travel_after_cleanup_file:
        unsupported: [create]
      travel_by_time_file:
        unsupported: [create]
      type_required_in_null_element:
        note: A null element fails if its struct nests `NOT NULL` fields (docs/findings.md#a-null-element-fails-if-its-struct-nests-not-null-fields).
        error: [read_from_delta-rs]
      type_void_changed:
        unsupported: [v1_alter, v1_alter.on_dat]
      type_void_unwritable_array:
        note: Data is written to a table with `array<void>` (docs/findings.md#data-is-written-to-a-table-with-arrayvoid).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      type_void_unwritable_map:
        note: Data is written to a table with `array<void>` (docs/findings.md#data-is-written-to-a-table-with-arrayvoid).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      type_void_unwritable_struct:
        note: Data is written to a table with `array<void>` (docs/findings.md#data-is-written-to-a-table-with-arrayvoid).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      variant_feed:
        unsupported: [v1_update, v1_update.on_dat]
      wf_append_only_legacy:
        note: "`RESTORE` removes data from an append-only table (docs/findings.md#restore-removes-data-from-an-append-only-table)."
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      wf_append_only_toggled:
        wrong: [v2_refuses_2]
      wf_append_only_vectors:
        note: "`RESTORE` removes data from an append-only table (docs/findings.md#restore-removes-data-from-an-append-only-table)."
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      wf_defaults:
        unsupported: [create, v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      wf_generated_partition:
        error: [v0_append, v0_append.on_dat]
      wf_iceberg_limits:
        supported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_4, v0_refuses_4.on_dat]
      wf_identity_down:
        unsupported: [v0_append, v0_append.on_dat, v1_delete, v1_delete.on_dat, v2_append, v2_append.on_dat]
      wf_identity_explicit:
        unsupported: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      wf_identity_up:
        unsupported: [v0_append, v0_append.on_dat, v1_delete, v1_delete.on_dat, v2_append, v2_append.on_dat]
      wf_materialized_partitions_name:
        unsupported: [create]
      wf_materialized_partitions_none:
        unsupported: [create]
      widen_after_checkpoint:
        supported: [v0_checkpoint, v0_checkpoint.on_dat, v1_clean_log, v1_clean_log.on_dat]
      write_alter_the_rest:
        note: A column is added that the table cannot have (docs/findings.md#a-column-is-added-that-the-table-cannot-have).
        wrong: [v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat, v1_refuses_1,
          v1_refuses_1.on_dat]
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat]
      write_cleanup_switched_off:
        note: The log is cleaned although the table has switched that off (docs/findings.md#the-log-is-cleaned-although-the-table-has-switched-that-off).
        wrong: [v1_clean_log.on_dat]
      write_input_missing_default:
        unsupported: [create, v1_append, v1_append.on_dat, v2_append, v2_append.on_dat]
      write_merge_computed:
        unsupported: [v0_append, v0_append.on_dat, v1_merge, v1_merge.on_dat, v2_append, v2_append.on_dat]
      write_merge_partial_default:
        unsupported: [create, v0_append, v0_append.on_dat, v1_merge, v1_merge.on_dat]
      write_schema_columns:
        note: A write replaces the table's fields with those of its rows (docs/findings.md#a-write-replaces-the-tables-fields-with-those-of-its-rows).
        wrong: [v1_append, v1_append.on_dat, v1_refuses_1, v1_refuses_1.on_dat, v2_overwrite,
          v2_overwrite.on_dat]
      write_schema_letter_case:
        error: [v1_append, v1_append.on_dat]
        unsupported: [v0_refuses_2, v0_refuses_2.on_dat]
      write_schema_nested_array:
        note: A schema merge drops new fields inside arrays and maps (docs/findings.md#a-schema-merge-drops-new-fields-inside-arrays-and-maps).
        wrong: [v1_append, v1_append.on_dat]
      write_schema_nested_map:
        note: A schema merge drops new fields inside arrays and maps (docs/findings.md#a-schema-merge-drops-new-fields-inside-arrays-and-maps).
        wrong: [v1_append, v1_append.on_dat]
      write_schema_widening:
        supported: [v1_refuses_1, v1_refuses_1.on_dat]
      write_vacuum_absolute:
        note: A full vacuum deletes live files that have absolute paths (docs/findings.md#a-full-vacuum-deletes-live-files-that-have-absolute-paths).
        wrong: [v1_vacuum.on_dat]
      write_variant_default:
        unsupported: [create, v1_append, v1_append.on_dat]
      write_variant_limits:
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_3, v0_refuses_3.on_dat]
writers_on_s3:
  delta-rs:
    unsupported: [catalogManaged]
    tables: {}
live:
  delta-rs:
    unsupported: [append+timestampNtz, identityColumns, read+typeWidening, rowTracking,
      typeWidening-preview, variantShredding]
    tables:
      apptxn_latest_wins:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      catalog_live_store_fault:
        unsupported: [live_listing_fails, live_staged_commit_fails, live_staged_commit_is_cut]
      ckpt_only_newer:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
      cm_switched_on:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      compact_overlapping:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      crc_with_features:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [sweep_delete.listing.cut, sweep_delete.listing.fail, sweep_delete.log.fail]
      dv_one_row_updated_twice:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_update.listing.cut, sweep_update.listing.fail,
          sweep_update.log.fail]
      evolve_after_checkpoint:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      feed_merge:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
      live_rival_rules:
        supported: [live_append_meets_tracking]
      live_rival_switches:
        unsupported: [live_timestamps_meet_append]
      live_sweep_cleaned:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      live_sweep_plain:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      live_sweep_tracking:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
        unsupported: [refresh_failed_write, refresh_write]
        supported: [sweep_checkpoint, sweep_checkpoint.checkpoint.cut, sweep_checkpoint.checkpoint.fail,
          sweep_checkpoint.checkpoint.kill, sweep_checkpoint.checkpoint.lose_reply,
          sweep_checkpoint.checkpoint.throttle, sweep_checkpoint.listing.cut,
          sweep_checkpoint.listing.fail, sweep_checkpoint.listing.throttle,
          sweep_checkpoint.log.cut, sweep_checkpoint.log.fail, sweep_checkpoint.log.throttle]
      live_sweep_vectors:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
      log_optimize:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      log_restore:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_restore.listing.cut, sweep_restore.listing.fail,
          sweep_restore.log.fail]
      op_delete_partitions:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
      op_merge_across_partitions:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
      op_overwrite_all:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
      pair_clustering_vectors:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
        unsupported: [refresh_failed_write, refresh_vacuum, refresh_write]
        supported: [sweep_checkpoint, sweep_checkpoint.checkpoint.cut, sweep_checkpoint.checkpoint.fail,
          sweep_checkpoint.checkpoint.kill, sweep_checkpoint.checkpoint.lose_reply,
          sweep_checkpoint.checkpoint.throttle, sweep_checkpoint.listing.cut,
          sweep_checkpoint.listing.fail, sweep_checkpoint.listing.throttle,
          sweep_checkpoint.log.cut, sweep_checkpoint.log.fail, sweep_checkpoint.log.throttle]
      part_row_moves:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_update.listing.cut, sweep_update.listing.fail,
          sweep_update.log.fail]
      path_encoded_everywhere_checksum:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
      path_encoded_everywhere_classic:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
      pq_codec_gzip:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      pq_codec_lz4:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      proto_upgrades:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
      rt_merge:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
        unsupported: [refresh_vacuum]
        supported: [sweep_checkpoint, sweep_checkpoint.checkpoint.cut, sweep_checkpoint.checkpoint.fail,
          sweep_checkpoint.checkpoint.kill, sweep_checkpoint.checkpoint.lose_reply,
          sweep_checkpoint.checkpoint.throttle, sweep_checkpoint.listing.cut,
          sweep_checkpoint.listing.fail, sweep_checkpoint.listing.throttle,
          sweep_checkpoint.log.cut, sweep_checkpoint.log.fail, sweep_checkpoint.log.throttle]
      stats_write_long_strings:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      travel_enabled_midway:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      type_char:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
      variant_added:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      wf_generated:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_update.listing.cut, sweep_update.listing.fail,
          sweep_update.log.fail]
      with_checkpoint:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_overwrite.checkpoint.fail, sweep_overwrite.listing.cut,
          sweep_overwrite.listing.fail, sweep_overwrite.log.fail]
      write_alter_the_rest:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
        unsupported: [refresh_failed_write, refresh_write, sweep_alter, sweep_alter.checkpoint.cut,
          sweep_alter.checkpoint.fail, sweep_alter.checkpoint.throttle, sweep_alter.commit.fail,
          sweep_alter.commit.kill, sweep_alter.commit.lose_reply, sweep_alter.commit.throttle,
          sweep_alter.data.cut, sweep_alter.data.fail, sweep_alter.data.kill,
          sweep_alter.data.lose_reply, sweep_alter.data.throttle, sweep_alter.listing.cut,
          sweep_alter.listing.fail, sweep_alter.listing.throttle, sweep_alter.log.cut,
          sweep_alter.log.fail, sweep_alter.log.throttle]
      write_append_only:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
