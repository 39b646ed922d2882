# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  deltalake:
    unsupported: []
    tables:
      all_features_at_once_id:
        unsupported: [read_ids]
      all_features_at_once_name:
        unsupported: [read_ids]
      catalog_change_feed:
        unsupported: [across_cdf, published_cdf, unpublished_cdf]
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
      catalog_row_tracking:
        unsupported: [read_versions]
      ckpt_row_tracking_classic:
        unsupported: [read_ids]
      ckpt_row_tracking_json:
        unsupported: [read_ids]
      ckpt_row_tracking_parquet_sidecars:
        unsupported: [read_ids]
      ckpt_row_tracking_parts:
        unsupported: [read_ids]
      ckpt_widening_decimal_bounds:
        note: docs/findings.md#a-widened-decimal-loses-rows-after-a-checkpoint
        wrong: [read_equal]
      ckpt_widening_json_sidecars:
        note: docs/findings.md#a-widened-decimal-loses-rows-after-a-checkpoint
        wrong: [read_scale]
      cm_deep_id_reversed:
        note: docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside
        error: [read_latest, read_latest.count]
      cm_deep_name_reversed:
        note: docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside
        error: [read_latest, read_latest.count]
      cm_id_file_without_ids:
        note: docs/findings.md#in-id-mode-a-file-without-ids-is-read-by-name
        wrong: [read_latest]
      cm_name_ignores_ids_shifted:
        note: docs/findings.md#name-mode-reads-by-field-id
        error: [read_latest, read_latest.count, read_middle]
      cm_nested_name_wrong_ids:
        note: docs/findings.md#name-mode-reads-by-field-id
        error: [read_by_inner_field, read_latest, read_latest.count]
      dv_partitioned_inline:
        note: docs/findings.md#selecting-only-partition-columns-panics
        crash: [read_cities]
      dv_partitioned_prefix:
        note: docs/findings.md#selecting-only-partition-columns-panics
        crash: [read_cities]
      dv_partitioned_root:
        note: docs/findings.md#selecting-only-partition-columns-panics
        crash: [read_cities]
      evolve_add_field_lists:
        note: docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside
        error: [read_latest, read_latest.count]
      feed_column_metadata_comment:
        note: docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes
        error: [across_cdf]
      feed_column_metadata_default:
        note: docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes
        error: [across_cdf]
      feed_filters:
        note: docs/findings.md#selecting-only-partition-columns-panics
        crash: [by_version_cdf]
      feed_identity:
        note: docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes
        error: [across_cdf]
      feed_minimal_removes:
        note: docs/findings.md#a-remove-without-partition-values-gives-nulls-in-the-feed
        wrong: [the_delete_cdf]
      log_metadata_fields:
        note: docs/findings.md#formatoptions-is-dropped
        wrong: [snapshot_v0]
      log_no_start:
        note: docs/findings.md#a-log-without-its-first-commit-is-read
        wrong: [read_latest]
      pair_shredded_variant_id:
        unsupported: [read_latest, read_latest.count]
      pair_shredded_variant_name:
        unsupported: [read_latest, read_latest.count]
      pair_shredded_variant_vectors:
        unsupported: [read_latest, read_latest.count]
      part_column_order_json:
        note: docs/findings.md#selecting-only-partition-columns-panics
        crash: [read_only_partitions]
      part_column_order_parsed:
        note: docs/findings.md#selecting-only-partition-columns-panics
        crash: [read_only_partitions]
      part_empty_is_null_binary:
        note: docs/findings.md#an-empty-partition-value-is-not-null
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_string:
        note: docs/findings.md#an-empty-partition-value-is-not-null
        wrong: [read_latest, read_missing, read_present]
      part_interval_day_to_second:
        note: docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics
        crash: [snapshot_latest]
      part_interval_hour_to_minute:
        note: docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics
        crash: [snapshot_latest]
      part_interval_year:
        note: docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics
        crash: [snapshot_latest]
      part_interval_year_to_month:
        note: docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics
        crash: [snapshot_latest]
      part_many_rows:
        note: docs/findings.md#selecting-only-partition-columns-panics
        crash: [read_only_partition]
      part_null_in_checkpoint_empty_classic:
        note: docs/findings.md#an-empty-partition-value-is-not-null
        wrong: [read_latest, read_missing]
      part_null_in_checkpoint_empty_sidecar:
        note: docs/findings.md#an-empty-partition-value-is-not-null
        wrong: [read_latest, read_missing]
      pq_int96_far_nested:
        note: docs/findings.md#int96-timestamps-outside-1677-to-2262-change
        wrong: [read_latest]
      pq_int96_far_top:
        note: docs/findings.md#int96-timestamps-outside-1677-to-2262-change
        wrong: [read_latest]
      pq_int96_nested_array:
        note: docs/findings.md#an-arrays-elements-cannot-be-converted
        error: [read_latest, read_latest.count]
      rt_compacted:
        unsupported: [read_ids]
      rt_enabled_later:
        unsupported: [read_ids]
      rt_fresh_ids:
        unsupported: [read_ids]
      rt_from_checkpoint:
        unsupported: [read_versions]
      rt_id_before_partition_column:
        note: docs/findings.md#the-row-id-and-a-partition-column-change-places
        wrong: [read_both, read_filtered]
      rt_lookalike_columns:
        unsupported: [read_ids]
      rt_materialised_id_rewrite:
        unsupported: [read_versions]
      rt_materialised_id_vector:
        unsupported: [read_versions]
      rt_materialised_name_rewrite:
        unsupported: [read_versions]
      rt_materialised_name_vector:
        unsupported: [read_versions]
      rt_materialised_none_rewrite:
        unsupported: [read_versions]
      rt_materialised_none_vector:
        unsupported: [read_versions]
      rt_merge:
        unsupported: [read_versions]
      rt_physical_positions:
        unsupported: [read_scattered]
      rt_restore:
        unsupported: [read_ids]
      stats_long_strings_prefix:
        note: docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
      stats_string_edges_cut_short:
        note: docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one
        wrong: [read_at_max]
      type_required_in_null_element:
        note: docs/findings.md#a-null-element-fails-if-its-struct-nests-not-null-fields
        error: [read_latest, read_latest.count]
      variant_in_collections_lists:
        note: docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside
        error: [read_latest, read_latest.count]
      variant_in_collections_map:
        note: docs/findings.md#a-widened-map-cannot-be-null
        error: [read_latest, read_latest.count]
      variant_shredded_array:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_in_struct:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_mapped_id:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_mapped_name:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_mixed_disabled:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_mixed_enabled:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_object_annotated:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_object_plain:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_preview_preview_type:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_preview_ratified_type:
        unsupported: [read_latest, read_latest.count]
      variant_shredded_scalar_boolean:
        unsupported: [read_latest, read_latest.count, read_missing]
      variant_shredded_scalar_decimal:
        unsupported: [read_latest, read_latest.count, read_missing]
      variant_shredded_scalar_long:
        unsupported: [read_latest, read_latest.count, read_missing]
      variant_shredded_scalar_string:
        unsupported: [read_latest, read_latest.count, read_missing]
      widen_nested_element:
        note: docs/findings.md#an-arrays-elements-cannot-be-converted
        error: [read_latest, read_latest.count]
      widen_nested_element_value:
        note: docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside
        error: [read_latest, read_latest.count]
      widen_nested_field_in_array:
        note: docs/findings.md#an-arrays-elements-cannot-be-converted
        error: [read_latest, read_latest.count]
      widen_nested_key:
        note: docs/findings.md#a-widened-map-cannot-be-null
        error: [read_latest, read_latest.count]
      widen_nested_value:
        note: docs/findings.md#a-widened-map-cannot-be-null
        error: [read_latest, read_latest.count]
      widen_partition_date:
        note: docs/findings.md#partition-values-written-before-a-widening-are-refused
        error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
      widen_partition_decimal:
        note: docs/findings.md#partition-values-written-before-a-widening-are-refused
        error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
      widen_partition_int_decimal:
        note: docs/findings.md#partition-values-written-before-a-widening-are-refused
        error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
      widen_unsupported_date_zoned:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_fewer_whole_digits:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_hidden_element:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_hidden_field_in_array:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_hidden_mid_list:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_hidden_struct_field:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_int_float:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_int_small_decimal:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_int_string:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_long_double:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_long_small_decimal:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_narrower:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      widen_unsupported_smaller_scale:
        note: docs/findings.md#unsupported-type-changes-are-read
        wrong: [read_latest]
      write_merge_row_ids_rewritten:
        unsupported: [read_ids]
      write_merge_row_ids_vectors:
        unsupported: [read_ids]
live:
  deltalake:
    unsupported: [alter, append, checkConstraints, checkpoint, delete, merge, optimize, overwrite, restore,
      txn_append, update, vacuum]
    tables:
      apptxn_latest_wins:
        wrong: [refresh_replaced]
      catalog_live_down_published:
        unsupported: [live_read_from_1, live_read_from_2, live_read_from_3, live_read_throttled]
      catalog_live_down_unpublished:
        unsupported: [live_read_from_1, live_read_from_2, live_read_from_3, live_read_throttled]
      ckpt_only_newer:
        wrong: [refresh_replaced]
      cm_switched_on:
        wrong: [refresh_replaced]
      compact_overlapping:
        wrong: [refresh_replaced]
      crc_with_features:
        wrong: [refresh_replaced]
      dv_one_row_updated_twice:
        wrong: [refresh_replaced]
      evolve_after_checkpoint:
        wrong: [refresh_replaced]
      feed_merge:
        wrong: [refresh_replaced]
      live_sweep_cleaned:
        wrong: [refresh_replaced]
      live_sweep_plain:
        wrong: [refresh_replaced]
      live_sweep_tracking:
        wrong: [refresh_replaced]
      live_sweep_vectors:
        wrong: [refresh_replaced]
      log_optimize:
        wrong: [refresh_replaced]
      log_restore:
        wrong: [refresh_replaced]
      op_delete_partitions:
        wrong: [refresh_replaced]
      op_merge_across_partitions:
        wrong: [refresh_replaced]
      op_overwrite_all:
        wrong: [refresh_replaced]
      pair_clustering_vectors:
        wrong: [refresh_replaced]
      part_row_moves:
        wrong: [refresh_replaced]
      path_encoded_everywhere_checksum:
        wrong: [refresh_replaced]
      path_encoded_everywhere_classic:
        wrong: [refresh_replaced]
      pq_codec_gzip:
        wrong: [refresh_replaced]
      pq_codec_lz4:
        wrong: [refresh_replaced]
      proto_upgrades:
        wrong: [refresh_replaced]
      rt_merge:
        wrong: [refresh_replaced]
      stats_write_long_strings:
        wrong: [refresh_replaced]
      travel_enabled_midway:
        wrong: [refresh_replaced]
      type_char:
        wrong: [refresh_replaced]
      variant_added:
        wrong: [refresh_replaced]
      wf_generated:
        wrong: [refresh_replaced]
      widen_date:
        wrong: [refresh_replaced]
      with_checkpoint:
        wrong: [refresh_replaced]
      write_alter_the_rest:
        wrong: [refresh_replaced]
      write_append_only:
        wrong: [refresh_replaced]
