# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  polars:
    unsupported: [catalogManaged, cdf, columnMapping, domains, row_tracking, snapshot, txn, typeWidening,
      typeWidening-preview, v2Checkpoint, variantShredding, variantShredding-preview]
    tables:
      ckpt_partition_parsed_parts:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        flaky: [read_latest, read_latest.count, read_nulls, read_number, read_time]
      ckpt_partition_types_parts:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        flaky: [read_latest, read_latest.count, read_pruned]
      ckpt_parts_bounds_stay_with_files:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        flaky: [read_one]
      ckpt_vectors_struct_stats_classic:
        note: Deletion vectors need JSON statistics (docs/findings.md#deletion-vectors-need-json-statistics).
        error: [read_latest, read_latest.count, read_not_null]
      cm_switched_on:
        supported: [read_before, read_before.count]
      evolve_add_field_key:
        note: A field cannot be added to a map's key (docs/findings.md#a-field-cannot-be-added-to-a-maps-key).
        error: [read_latest]
      log_data_file_lost_cut:
        note: It panics where it should refuse a data file that is cut short.
        crash: [read_latest]
      log_data_file_lost_empty:
        note: It panics where it should refuse a data file that is cut short.
        crash: [read_latest]
      pair_vectors_paths_absolute:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        error: [read_latest, read_latest.count]
      path_absolute_encoded_checkpoint:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        error: [read_latest, read_latest.count]
      path_absolute_encoded_commits:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        error: [read_latest, read_latest.count]
      path_absolute_plain_checkpoint:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        error: [read_latest, read_latest.count]
      path_absolute_plain_commits:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        error: [read_latest, read_latest.count]
      path_rooted:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
      pq_int96_far_nested:
        note: INT96 timestamps outside 1677 to 2262 change (docs/findings.md#int96-timestamps-outside-1677-to-2262-change).
        wrong: [read_latest]
      pq_int96_far_top:
        note: INT96 timestamps outside 1677 to 2262 change (docs/findings.md#int96-timestamps-outside-1677-to-2262-change).
        wrong: [read_latest]
      proto_listed_not_active_vacuumProtocolCheck:
        unsupported: [read_latest, read_latest.count]
      proto_protected_drop_mapping:
        supported: [read_latest, read_latest.count]
      proto_v2_checkpoint_dropped:
        supported: [read_latest, read_latest.count]
      stats_indexed_columns_listed:
        note: A filter fails if only part of a struct has statistics (docs/findings.md#a-filter-fails-if-only-part-of-a-struct-has-statistics).
        error: [read_field]
      stats_indexed_columns_mid_struct:
        note: A filter fails if only part of a struct has statistics (docs/findings.md#a-filter-fails-if-only-part-of-a-struct-has-statistics).
        error: [read_field]
      stats_log_files_parts:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        flaky: [read_bounds, read_floored, read_latest, read_latest.count, read_null_partition,
          read_partition]
      stats_long_strings_prefix:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
      stats_string_edges_cut_short:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_at_max]
      stats_wide_bounds_tight_parsed:
        note: Deletion vectors need JSON statistics (docs/findings.md#deletion-vectors-need-json-statistics).
        error: [read_from, read_latest, read_latest.count, read_missing, read_present]
      stats_wide_bounds_wide_parsed:
        note: Deletion vectors need JSON statistics (docs/findings.md#deletion-vectors-need-json-statistics).
        error: [read_from, read_latest, read_latest.count, read_missing, read_present]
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
      variant_layout_reversed_annotated:
        note: A variant with Parquet's `VARIANT` annotation is refused (docs/findings.md#a-variant-with-parquets-variant-annotation-is-refused).
        error: [read_latest, read_latest.count]
      variant_layout_schema_annotated:
        note: A variant with Parquet's `VARIANT` annotation is refused (docs/findings.md#a-variant-with-parquets-variant-annotation-is-refused).
        error: [read_latest, read_latest.count]
      variant_values:
        note: "`IS NULL` on a variant fails (docs/findings.md#is-null-on-a-variant-fails)."
        error: [read_missing]
      variant_with_features_none:
        note: Deletion vectors need JSON statistics (docs/findings.md#deletion-vectors-need-json-statistics). `IS NULL` on a variant fails (docs/findings.md#is-null-on-a-variant-fails).
        error: [read_latest, read_latest.count, read_present]
      widen_dropped:
        supported: [read_latest, read_latest.count]
      write_vacuum_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
readers_on_s3:
  polars:
    unsupported: []
    tables:
      dv_partitioned_inline:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_cities, read_cities.count, read_latest, read_latest.count, read_one_city]
      dv_partitioned_root:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_cities, read_cities.count, read_latest, read_latest.count, read_one_city]
      live_rival_whole_file:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count, read_v0, read_v0.count]
      log_data_file_lost_cut:
        supported: [read_latest]
      log_data_file_lost_empty:
        supported: [read_latest]
      multi_partitioned:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count, read_v2, read_v2.count]
      op_escaped_partitions:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      pair_vectors_paths_escaped:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      part_char:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count, read_varchar_keeps_its_space]
      part_column_name_unicode:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_equal, read_latest, read_latest.count]
      part_empty_is_null_ntz:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count, read_missing, read_present]
      part_escaped_folder_glob:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      part_escaped_folder_quotes:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      part_escaped_folder_space:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      part_escaped_folder_unicode:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      part_far_times_timestamp_ntz:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_late, read_latest, read_latest.count]
      part_timestamp_zoneless:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_june, read_present]
      part_write_punctuation:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_dollar, read_latest, read_latest.count]
      part_write_rewrite_space:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      part_write_rewrite_unicode:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      part_write_types_binary:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      part_write_types_ntz:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      path_encoded_everywhere_checksum:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      path_encoded_everywhere_classic:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      path_encoded_everywhere_compaction:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      path_encodings_everything:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      path_file_names_glob:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      path_file_names_quotes:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      path_file_names_space:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
      path_file_names_unicode:
        note: "On S3, a file's URL is not decoded (docs/findings.md#on-s3-a-files-url-is-not-decoded)."
        error: [read_latest, read_latest.count]
writers:
  polars:
    unsupported: [alter, catalogManaged, checkpoint, checksum, clean_log, clustering, columnMapping+read,
      create+inCommitTimestamp, delete, dynamic, icebergCompatV1, icebergCompatV2,
      materializePartitionColumns, optimize, read+v2Checkpoint, restore, rowTracking,
      set_domains, truncate, txn_append, typeWidening, typeWidening-preview, update,
      update_fields, vacuum, variantType, variantType-preview]
    tables:
      all_writer_rules:
        unsupported: [create, v0_append, v0_append.on_dat]
      ckpt_mapping_classic_id:
        error: [read_from_polars]
      ckpt_mapping_classic_name:
        error: [read_from_polars]
      ckpt_mapping_json_id:
        error: [read_from_polars]
      ckpt_mapping_json_name:
        error: [read_from_polars]
      ckpt_mapping_parquet_sidecars_id:
        error: [read_from_polars]
      ckpt_mapping_parquet_sidecars_name:
        error: [read_from_polars]
      ckpt_mapping_parts_id:
        error: [read_from_polars]
      ckpt_mapping_parts_name:
        error: [read_from_polars]
      ckpt_v1_under_v2_feature:
        unsupported: [create]
      ckpt_v2_policy_with_vectors:
        crash: [create]
      ckpt_write_not_null_partition:
        unsupported: [create]
      cm_awkward_display_names_id:
        error: [read_from_polars]
      cm_awkward_display_names_name:
        error: [read_from_polars]
      cm_awkward_physical_names:
        error: [read_from_polars]
      cm_crossed_names_id:
        error: [read_from_polars]
      cm_crossed_names_name:
        error: [read_from_polars]
      cm_deep_id_reversed:
        error: [read_from_polars]
      cm_deep_id_schema:
        error: [read_from_polars]
      cm_deep_name_reversed:
        error: [read_from_polars]
      cm_deep_name_schema:
        error: [read_from_polars]
      cm_delete_with_vectors_id:
        error: [read_from_polars]
      cm_delete_with_vectors_name:
        error: [read_from_polars]
      cm_filter_beside_required_field:
        unsupported: [create]
      cm_list_of_numbers:
        error: [read_from_polars]
      cm_name_ignores_ids_none:
        error: [read_from_polars]
      cm_nested_id:
        error: [read_from_polars]
      cm_nested_id_legacy_lists:
        supported: [read_from_polars]
      cm_nested_name:
        error: [read_from_polars]
      cm_nested_name_legacy_lists:
        supported: [read_from_polars]
      cm_partition_types_id_boolean:
        error: [read_from_polars]
      cm_partition_types_id_decimal:
        error: [read_from_polars]
      cm_partition_types_id_ntz:
        error: [read_from_polars]
      cm_partition_types_id_timestamp:
        error: [read_from_polars]
      cm_partition_types_name_boolean:
        error: [read_from_polars]
      cm_partition_types_name_decimal:
        error: [read_from_polars]
      cm_partition_types_name_ntz:
        error: [read_from_polars]
      cm_partition_types_name_timestamp:
        error: [read_from_polars]
      cm_partitions_id:
        error: [read_from_polars]
      cm_partitions_name:
        error: [read_from_polars]
      cm_plain_id_both_lists:
        error: [read_from_polars]
      cm_plain_id_legacy:
        error: [read_from_polars]
      cm_plain_id_writer_list:
        error: [read_from_polars]
      cm_plain_name_both_lists:
        error: [read_from_polars]
      cm_plain_name_legacy:
        error: [read_from_polars]
      cm_plain_name_writer_list:
        error: [read_from_polars]
      cm_replaced_table_id:
        error: [read_from_polars]
      cm_replaced_table_name:
        error: [read_from_polars]
      cm_sparse_ids:
        error: [read_from_polars]
      cm_switched_off:
        error: [read_from_polars]
      cm_two_level_lists_id:
        unsupported: [create, v0_append, v0_append.on_dat]
      cm_two_level_lists_name:
        unsupported: [create, v0_append, v0_append.on_dat]
      crc_behind_false:
        unsupported: [v1_txn]
      crc_behind_true:
        unsupported: [v1_txn]
      crc_with_features:
        unsupported: [v1_txn]
      evolve_default_not_read:
        unsupported: [v3_append, v3_append.on_dat]
      evolve_default_partition:
        unsupported: [create, v0_append, v0_append.on_dat]
      evolve_drop_not_null:
        unsupported: [create]
      feed_column_metadata_default:
        unsupported: [v2_append, v2_append.on_dat]
      feed_identity:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_mapped_id:
        error: [read_from_polars]
      feed_mapped_name:
        error: [read_from_polars]
      feed_not_enabled:
        unsupported: [create]
      generated_columns:
        unsupported: [create]
      live_rival_columns:
        error: [read_from_polars]
      live_rival_identity:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_rival_upkeep_vectors:
        crash: [create]
      log_metadata_replaced_no_partitions:
        unsupported: [create]
      log_metadata_replaced_other_partitions:
        unsupported: [create]
      multi_partitioned:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_overwrite,
          v2_overwrite.on_dat]
      pair_feed_vectors_mapping_id:
        error: [read_from_polars]
      pair_feed_vectors_mapping_name:
        error: [read_from_polars]
      pair_history_id_feed:
        unsupported: [create]
      pair_history_name_feed:
        unsupported: [create]
      pair_history_vectors_feed:
        unsupported: [create]
      pair_types_ntz_id:
        error: [read_from_polars]
      pair_types_ntz_name:
        error: [read_from_polars]
      pair_types_void_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_void_id:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_void_name:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_void_vectors:
        unsupported: [create, v0_append, v0_append.on_dat]
      part_binary_zero_byte:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_char:
        unsupported: [create]
      part_empty_is_null_binary:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_interval_day_to_second:
        note: An append writes an interval's partition value as a bare count (docs/findings.md#an-append-writes-an-intervals-partition-value-as-a-bare-count).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      part_interval_hour_to_minute:
        note: An append writes an interval's partition value as a bare count (docs/findings.md#an-append-writes-an-intervals-partition-value-as-a-bare-count).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      part_interval_year:
        note: An append writes an interval's partition value as a bare count (docs/findings.md#an-append-writes-an-intervals-partition-value-as-a-bare-count).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      part_interval_year_to_month:
        note: An append writes an interval's partition value as a bare count (docs/findings.md#an-append-writes-an-intervals-partition-value-as-a-bare-count).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      part_mapped_types_id_json:
        error: [read_from_polars]
      part_mapped_types_id_parsed:
        error: [read_from_polars]
      part_mapped_types_name_json:
        error: [read_from_polars]
      part_mapped_types_name_parsed:
        error: [read_from_polars]
      part_not_null_json:
        unsupported: [create]
      part_not_null_parsed:
        unsupported: [create]
      part_type_binary_json:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_type_binary_parsed:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
      part_type_float_json:
        note: The largest float cannot be a partition value (docs/findings.md#the-largest-float-cannot-be-a-partition-value).
        crash: [v0_append, v0_append.on_dat]
      part_type_float_parsed:
        note: The largest float cannot be a partition value (docs/findings.md#the-largest-float-cannot-be-a-partition-value).
        crash: [v0_append, v0_append.on_dat]
      part_write_types_binary:
        note: A binary partition value is escaped twice (docs/findings.md#a-binary-partition-value-is-escaped-twice).
        wrong: [v0_append, v0_append.on_dat]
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
      proto_legacy_mapping_5:
        error: [read_from_polars]
      proto_legacy_mapping_7:
        error: [read_from_polars]
      proto_listed_not_active_columnMapping:
        unsupported: [create]
      proto_listed_not_active_deletionVectors:
        unsupported: [create]
      proto_listed_not_active_timestampNtz:
        unsupported: [create]
      proto_listed_not_active_v2Checkpoint:
        unsupported: [create]
      proto_listed_not_active_vacuumProtocolCheck:
        unsupported: [create, read_from_polars]
      proto_listed_not_active_variantType:
        supported: [read_from_polars, v0_append, v0_append.on_dat]
      proto_protected_cleanup:
        unsupported: [create]
      proto_versions_r2_w6:
        unsupported: [v0_append.on_dat]
      proto_write_not_null_features:
        unsupported: [create]
      stats_log_files_parts:
        note: Files are paired with the wrong `add` actions (docs/findings.md#files-are-paired-with-the-wrong-add-actions).
        flaky: [read_from_polars]
      stats_nested_name_json:
        error: [read_from_polars]
      stats_nested_name_parsed:
        error: [read_from_polars]
      stats_past_32_columns_json:
        unsupported: [create]
      stats_past_32_columns_parsed:
        unsupported: [create]
      stats_required_field_one_value:
        note: A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended).
        error: [v0_append]
        unsupported: [create]
      stats_struct_nulls:
        note: A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended).
        error: [v0_append]
        unsupported: [create]
      travel_after_cleanup_file:
        unsupported: [create]
      travel_by_time_file:
        unsupported: [create]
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
        error: [v0_append]
        unsupported: [create]
      type_required_in_null_element:
        error: [v0_append]
        unsupported: [create]
      type_udt_vector_id:
        unsupported: [create, v0_append, v0_append.on_dat]
      type_udt_vector_name:
        unsupported: [create, v0_append, v0_append.on_dat]
      type_udt_vector_none:
        unsupported: [create]
      type_void_changed:
        error: [create, v0_append, v0_append.on_dat]
      type_void_field:
        error: [create, v0_append, v0_append.on_dat]
      type_void_json:
        error: [create, v0_append, v0_append.on_dat]
      type_void_parsed:
        error: [create, v0_append, v0_append.on_dat]
      wf_char_limits:
        unsupported: [create]
      wf_check_constraints:
        unsupported: [create]
      wf_check_special_columns_name:
        unsupported: [create]
      wf_check_special_columns_none:
        unsupported: [create]
      wf_defaults:
        unsupported: [create, v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      wf_generated:
        unsupported: [create]
      wf_generated_partition:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_iceberg_limits:
        supported: [v0_refuses_4, v0_refuses_4.on_dat]
      wf_identity_down:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      wf_identity_explicit:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      wf_identity_up:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      wf_invariant_legacy:
        unsupported: [create]
      wf_invariant_listed:
        unsupported: [create]
      wf_materialized_partitions_name:
        unsupported: [create]
      wf_materialized_partitions_none:
        unsupported: [create]
      wf_not_null:
        note: A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended).
        error: [v0_append]
        unsupported: [create]
      write_alter_the_rest:
        unsupported: [create]
      write_checkpoint_v2:
        unsupported: [create]
      write_domains_listed:
        unsupported: [create]
      write_files_old_lists_hive:
        unsupported: [create]
      write_files_old_lists_legacy:
        unsupported: [create]
      write_input_missing_default:
        unsupported: [create, v1_append, v1_append.on_dat, v2_append, v2_append.on_dat]
      write_input_missing_no_default:
        unsupported: [create]
      write_input_nullable:
        unsupported: [create]
      write_input_order_name:
        error: [read_from_polars]
      write_input_unfit:
        unsupported: [create]
      write_merge_changes_mapped:
        error: [read_from_polars]
      write_merge_computed:
        unsupported: [create, v0_append, v0_append.on_dat, v1_merge, v1_merge.on_dat, v2_append,
          v2_append.on_dat]
      write_merge_partial_default:
        unsupported: [create, v0_append, v0_append.on_dat, v1_merge, v1_merge.on_dat]
      write_merge_partial_generated:
        unsupported: [create]
      write_merge_refusals:
        unsupported: [create]
      write_overwrite_dynamic_mapped:
        error: [read_from_polars]
      write_schema_columns:
        note: A write replaces the table's fields with those of its rows (docs/findings.md#a-write-replaces-the-tables-fields-with-those-of-its-rows).
        wrong: [v1_append, v1_append.on_dat, v1_refuses_1, v1_refuses_1.on_dat, v2_overwrite,
          v2_overwrite.on_dat]
        unsupported: [create]
      write_schema_nested_array:
        note: A schema merge drops new fields inside arrays and maps (docs/findings.md#a-schema-merge-drops-new-fields-inside-arrays-and-maps).
        wrong: [v1_append, v1_append.on_dat]
      write_schema_nested_map:
        note: A schema merge drops new fields inside arrays and maps (docs/findings.md#a-schema-merge-drops-new-fields-inside-arrays-and-maps).
        wrong: [v1_append, v1_append.on_dat]
      write_schema_required_elements:
        note: Polars cannot append to an array of `NOT NULL` structs (docs/findings.md#polars-cannot-append-to-an-array-of-not-null-structs).
        error: [v1_append, v1_append.on_dat]
        unsupported: [create]
      write_schema_the_rest:
        unsupported: [create]
      write_schema_widening:
        supported: [v1_refuses_1, v1_refuses_1.on_dat]
live:
  polars:
    unsupported: [alter, append+variantType, cdf, checkpoint, columnMapping+read, delete, domainMetadata,
      identityColumns, optimize, restore, txn_append, typeWidening, typeWidening-preview,
      update, v2Checkpoint, vacuum, vacuumProtocolCheck, variantShredding]
    tables:
      apptxn_latest_wins:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.fail, sweep_append.log.fail]
      ckpt_only_newer:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_overwrite.listing.fail, sweep_overwrite.log.fail]
        error: [sweep_overwrite.listing.cut]
      cm_switched_on:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        unsupported: [refresh_failed_write]
      compact_overlapping:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.fail, sweep_append.log.fail]
      dv_one_row_updated_twice:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      evolve_after_checkpoint:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.fail, sweep_append.log.fail]
      feed_merge:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
      live_fault_old_checkpoint:
        supported: [live_overwrite_fails]
      live_rival_rules:
        supported: [live_append_meets_tracking]
      live_sweep_cleaned:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.fail, sweep_append.log.fail]
      live_sweep_plain:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.fail, sweep_append.log.fail]
      live_sweep_tracking:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
        unsupported: [refresh_failed_write, refresh_write]
      live_sweep_vectors:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      log_optimize:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      log_restore:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      op_delete_partitions:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      op_merge_across_partitions:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
      op_overwrite_all:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_overwrite.listing.fail, sweep_overwrite.log.fail]
        error: [sweep_overwrite.listing.cut]
      pair_clustering_vectors:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      part_row_moves:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      path_encoded_everywhere_checksum:
        error: [sweep_read]
      path_encoded_everywhere_classic:
        error: [sweep_read]
      pq_codec_gzip:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.fail, sweep_append.log.fail]
      pq_codec_lz4:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.fail, sweep_append.log.fail]
      proto_upgrades:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      rt_merge:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      stats_write_long_strings:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.fail, sweep_append.log.fail]
      travel_enabled_midway:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      type_char:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      variant_added:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      wf_generated:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      with_checkpoint:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_overwrite.checkpoint.fail, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
        error: [sweep_overwrite.listing.cut]
      write_alter_the_rest:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      write_append_only:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [refresh_replaced, sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
