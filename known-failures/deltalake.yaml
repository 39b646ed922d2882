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
        note: A widened decimal loses rows after a checkpoint (docs/findings.md#a-widened-decimal-loses-rows-after-a-checkpoint).
        wrong: [read_equal]
      ckpt_widening_json_sidecars:
        note: A widened decimal loses rows after a checkpoint (docs/findings.md#a-widened-decimal-loses-rows-after-a-checkpoint).
        wrong: [read_scale]
      cm_deep_id_reversed:
        note: A list of lists or maps cannot be changed inside (docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside).
        error: [read_latest, read_latest.count]
      cm_deep_name_reversed:
        note: A list of lists or maps cannot be changed inside (docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside).
        error: [read_latest, read_latest.count]
      cm_id_file_without_ids:
        note: In `id` mode a file without ids is read by name (docs/findings.md#in-id-mode-a-file-without-ids-is-read-by-name).
        wrong: [read_latest]
      cm_name_ignores_ids_shifted:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_latest, read_latest.count, read_middle]
      cm_nested_name_wrong_ids:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_by_inner_field, read_latest, read_latest.count]
      dv_partitioned_inline:
        note: Selecting only partition columns panics (docs/findings.md#selecting-only-partition-columns-panics).
        crash: [read_cities]
      dv_partitioned_prefix:
        note: Selecting only partition columns panics (docs/findings.md#selecting-only-partition-columns-panics).
        crash: [read_cities]
      dv_partitioned_root:
        note: Selecting only partition columns panics (docs/findings.md#selecting-only-partition-columns-panics).
        crash: [read_cities]
      evolve_add_field_lists:
        note: A list of lists or maps cannot be changed inside (docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside).
        error: [read_latest, read_latest.count]
      feed_column_metadata_comment:
        note: The feed is refused when only a column's metadata changes (docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes).
        error: [across_cdf]
      feed_column_metadata_default:
        note: The feed is refused when only a column's metadata changes (docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes).
        error: [across_cdf]
      feed_filters:
        note: Selecting only partition columns panics (docs/findings.md#selecting-only-partition-columns-panics).
        crash: [by_version_cdf]
      feed_identity:
        note: The feed is refused when only a column's metadata changes (docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes).
        error: [across_cdf]
      feed_minimal_removes:
        note: A `remove` without partition values gives nulls in the feed (docs/findings.md#a-remove-without-partition-values-gives-nulls-in-the-feed).
        wrong: [the_delete_cdf]
      log_metadata_fields:
        note: "`format.options` is dropped (docs/findings.md#formatoptions-is-dropped)."
        wrong: [snapshot_v0]
      log_no_start:
        note: A log without its first commit is read (docs/findings.md#a-log-without-its-first-commit-is-read).
        wrong: [read_latest]
      pair_shredded_variant_id:
        unsupported: [read_latest, read_latest.count]
      pair_shredded_variant_name:
        unsupported: [read_latest, read_latest.count]
      pair_shredded_variant_vectors:
        unsupported: [read_latest, read_latest.count]
      part_column_order_json:
        note: Selecting only partition columns panics (docs/findings.md#selecting-only-partition-columns-panics).
        crash: [read_only_partitions]
      part_column_order_parsed:
        note: Selecting only partition columns panics (docs/findings.md#selecting-only-partition-columns-panics).
        crash: [read_only_partitions]
      part_empty_is_null_binary:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_string:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing, read_present]
      part_interval_day_to_second:
        note: Listing the files of a table that is partitioned by an interval panics (docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics).
        crash: [snapshot_latest]
      part_interval_hour_to_minute:
        note: Listing the files of a table that is partitioned by an interval panics (docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics).
        crash: [snapshot_latest]
      part_interval_year:
        note: Listing the files of a table that is partitioned by an interval panics (docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics).
        crash: [snapshot_latest]
      part_interval_year_to_month:
        note: Listing the files of a table that is partitioned by an interval panics (docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics).
        crash: [snapshot_latest]
      part_many_rows:
        note: Selecting only partition columns panics (docs/findings.md#selecting-only-partition-columns-panics).
        crash: [read_only_partition]
      part_null_in_checkpoint_empty_classic:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing]
      part_null_in_checkpoint_empty_sidecar:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing]
      pq_int96_far_nested:
        note: INT96 timestamps outside 1677 to 2262 change (docs/findings.md#int96-timestamps-outside-1677-to-2262-change).
        wrong: [read_latest]
      pq_int96_far_top:
        note: INT96 timestamps outside 1677 to 2262 change (docs/findings.md#int96-timestamps-outside-1677-to-2262-change).
        wrong: [read_latest]
      pq_int96_nested_array:
        note: An array's elements cannot be converted (docs/findings.md#an-arrays-elements-cannot-be-converted).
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
        note: The row id and a partition column change places (docs/findings.md#the-row-id-and-a-partition-column-change-places).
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
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
      stats_string_edges_cut_short:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_at_max]
      type_required_in_null_element:
        note: A null element fails if its struct nests `NOT NULL` fields (docs/findings.md#a-null-element-fails-if-its-struct-nests-not-null-fields).
        error: [read_latest, read_latest.count]
      variant_in_collections_lists:
        note: A list of lists or maps cannot be changed inside (docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside).
        error: [read_latest, read_latest.count]
      variant_in_collections_map:
        note: A widened map cannot be null (docs/findings.md#a-widened-map-cannot-be-null).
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
        note: An array's elements cannot be converted (docs/findings.md#an-arrays-elements-cannot-be-converted).
        error: [read_latest, read_latest.count]
      widen_nested_element_value:
        note: A list of lists or maps cannot be changed inside (docs/findings.md#a-list-of-lists-or-maps-cannot-be-changed-inside).
        error: [read_latest, read_latest.count]
      widen_nested_field_in_array:
        note: An array's elements cannot be converted (docs/findings.md#an-arrays-elements-cannot-be-converted).
        error: [read_latest, read_latest.count]
      widen_nested_key:
        note: A widened map cannot be null (docs/findings.md#a-widened-map-cannot-be-null).
        error: [read_latest, read_latest.count]
      widen_nested_value:
        note: A widened map cannot be null (docs/findings.md#a-widened-map-cannot-be-null).
        error: [read_latest, read_latest.count]
      widen_partition_date:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
      widen_partition_decimal:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
      widen_partition_int_decimal:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value, snapshot_latest]
      widen_unsupported_date_zoned:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_fewer_whole_digits:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_hidden_element:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_hidden_field_in_array:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_hidden_mid_list:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_hidden_struct_field:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_int_float:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_int_small_decimal:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_int_string:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_long_double:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_long_small_decimal:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_narrower:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_smaller_scale:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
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
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      catalog_live_down_published:
        unsupported: [live_read_from_1, live_read_from_2, live_read_from_3, live_read_throttled]
      catalog_live_down_unpublished:
        unsupported: [live_read_from_1, live_read_from_2, live_read_from_3, live_read_throttled]
      ckpt_only_newer:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      cm_switched_on:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      compact_overlapping:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      crc_with_features:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      dv_one_row_updated_twice:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      evolve_after_checkpoint:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      feed_merge:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      live_sweep_cleaned:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      live_sweep_plain:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      live_sweep_tracking:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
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
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      op_overwrite_all:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      pair_clustering_vectors:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      part_row_moves:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      path_encoded_everywhere_checksum:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      path_encoded_everywhere_classic:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      pq_codec_gzip:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      pq_codec_lz4:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      proto_upgrades:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      rt_merge:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      stats_write_long_strings:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      travel_enabled_midway:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      type_char:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      variant_added:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      wf_generated:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      widen_date:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      with_checkpoint:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      write_alter_the_rest:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      write_append_only:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
