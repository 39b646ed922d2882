# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 1
readers:
  duckdb:
    all_features_at_once_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_filtered, read_latest]
    all_features_at_once_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_filtered, read_latest]
    apptxn_edges:
      note: docs/findings.md#a-negative-txn-version-comes-back-unsigned
      crash: [snapshot_latest.txn]
    ckpt_mapping_classic_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_at_checkpoint, read_filtered, read_latest]
    ckpt_mapping_classic_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_at_checkpoint, read_filtered, read_latest]
    ckpt_mapping_json_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_at_checkpoint, read_filtered, read_latest]
    ckpt_mapping_json_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_at_checkpoint, read_filtered, read_latest]
    ckpt_mapping_parquet_sidecars_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_at_checkpoint, read_filtered, read_latest]
    ckpt_mapping_parquet_sidecars_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_at_checkpoint, read_filtered, read_latest]
    ckpt_mapping_parts_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_at_checkpoint, read_filtered, read_latest]
    ckpt_mapping_parts_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_at_checkpoint, read_filtered, read_latest]
    ckpt_several_at_one_version_classic_parts_full:
      note: docs/findings.md#two-checkpoints-of-one-version-fail-at-random
      flaky: [read_latest, read_latest.count]
    ckpt_several_at_one_version_two_three_parts_full:
      note: docs/findings.md#two-checkpoints-of-one-version-fail-at-random
      flaky: [read_latest, read_latest.count]
    cm_awkward_display_names_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping and docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a
      wrong: [read_dotted, read_latest, read_nested]
    cm_awkward_display_names_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping and docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a
      wrong: [read_dotted, read_latest, read_nested]
    cm_awkward_physical_names:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_filtered, read_latest]
    cm_delete_with_vectors_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_filtered, read_latest]
    cm_delete_with_vectors_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_filtered, read_latest]
    cm_drop_and_add_again_id_other_names:
      note: docs/findings.md#id-mode-reads-by-name
      wrong: [read_dropped, read_latest, read_nulls]
    cm_id_file_without_ids:
      note: docs/findings.md#in-id-mode-a-file-without-ids-is-read-by-name
      wrong: [read_latest]
    cm_id_ignores_names:
      note: docs/findings.md#id-mode-reads-by-name
      wrong: [read_filtered, read_latest]
    cm_id_not_found:
      note: docs/findings.md#id-mode-reads-by-name
      wrong: [read_latest]
    cm_inert_metadata_none:
      note: docs/findings.md#physical-names-are-refused-while-column-mapping-is-off
      error: [read_filtered, read_latest, read_latest.count]
    cm_inert_metadata_reader_1:
      note: docs/findings.md#physical-names-are-refused-while-column-mapping-is-off
      error: [read_filtered, read_latest, read_latest.count]
    cm_inert_metadata_unset:
      note: docs/findings.md#physical-names-are-refused-while-column-mapping-is-off
      error: [read_filtered, read_latest, read_latest.count]
    cm_nested_id_legacy_lists:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      wrong: [read_by_inner_field, read_latest]
    cm_nested_id_other_names:
      note: docs/findings.md#id-mode-reads-by-name
      wrong: [read_by_inner_field, read_latest]
    cm_nested_name_legacy_lists:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      wrong: [read_by_inner_field, read_latest]
    cm_partition_types_id_boolean:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_one]
    cm_partition_types_id_decimal:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_one]
    cm_partition_types_id_ntz:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_one]
    cm_partition_types_id_timestamp:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_one]
    cm_partition_types_name_boolean:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_one]
    cm_partition_types_name_decimal:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_one]
    cm_partition_types_name_ntz:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_one]
    cm_partition_types_name_timestamp:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_one]
    cm_partitions_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_both, read_latest]
    cm_partitions_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_both, read_latest]
    cm_rename_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_new_names, read_old_names]
    cm_rename_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest, read_new_names, read_old_names]
    crc_with_features:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    evolve_overwrite_types_json:
      note: docs/findings.md#partition-values-of-removed-files-are-parsed-by-the-new-schema
      error: [read_data, read_latest, read_latest.count, read_partition]
    evolve_overwrite_types_parsed:
      note: docs/findings.md#partition-values-of-removed-files-are-parsed-by-the-new-schema
      error: [read_data, read_latest, read_latest.count, read_partition]
    feed_mapped_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    feed_mapped_id_other_names:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    feed_mapped_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    log_no_start:
      note: docs/findings.md#a-log-without-its-first-commit-is-read
      wrong: [read_latest]
    pair_feed_vectors_mapping_id:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    pair_feed_vectors_mapping_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    pair_history_id_feed:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    pair_history_id_timestamps:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    pair_history_id_tracking:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    pair_history_name_feed:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    pair_history_name_timestamps:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    pair_history_name_tracking:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    pair_types_void_feed:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count]
    pair_types_void_id:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count]
    pair_types_void_name:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count]
    pair_types_void_vectors:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count]
    pair_vectors_paths_absolute:
      note: docs/findings.md#absolute-paths-of-data-files-fail
      error: [read_latest, read_latest.count]
    pair_widening_id:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_filtered]
    pair_widening_name:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_filtered]
    pair_widening_tracking:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_filtered]
    pair_widening_vectors:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_filtered]
    part_column_name_dot:
      note: docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a
      error: [read_equal]
    part_mapped_types_id_json:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      error: [read_latest, read_missing, read_ntz]
    part_mapped_types_id_parsed:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      error: [read_latest, read_missing, read_ntz]
    part_mapped_types_name_json:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      error: [read_latest, read_missing, read_ntz]
    part_mapped_types_name_parsed:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      error: [read_latest, read_missing, read_ntz]
    part_text_form_iso_offset:
      note: docs/findings.md#a-partition-values-utc-offset-is-dropped
      wrong: [read_equal, read_latest]
    path_absolute_encoded_checkpoint:
      note: docs/findings.md#absolute-paths-of-data-files-fail
      error: [read_latest, read_latest.count]
    path_absolute_encoded_commits:
      note: docs/findings.md#absolute-paths-of-data-files-fail
      error: [read_latest, read_latest.count]
    path_absolute_plain_checkpoint:
      note: docs/findings.md#absolute-paths-of-data-files-fail
      error: [read_latest, read_latest.count]
    path_absolute_plain_commits:
      note: docs/findings.md#absolute-paths-of-data-files-fail
      error: [read_latest, read_latest.count]
    pq_legacy_list_nulls:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      error: [read_latest]
    pq_list_layouts_arrow_map:
      note: docs/findings.md#a-maps-parquet-fields-must-be-named-key-and-value
      error: [read_latest]
    pq_list_layouts_legacy_lists:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      wrong: [read_latest]
    pq_list_layouts_legacy_map:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      error: [read_latest]
    pq_list_layouts_legacy_one_field:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      wrong: [read_latest]
    pq_list_layouts_legacy_optional:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      wrong: [read_latest]
    pq_list_layouts_legacy_required:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      wrong: [read_latest]
    pq_list_layouts_legacy_two_fields:
      note: docs/findings.md#two-level-parquet-lists-are-read-as-nulls
      wrong: [read_latest]
    stats_dotted_name_json:
      note: docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a
      wrong: [read_column]
    stats_dotted_name_parsed:
      note: docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a
      wrong: [read_column]
    stats_long_strings_prefix:
      note: docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one
      wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
    stats_string_edges_cut_short:
      note: docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one
      wrong: [read_at_max]
    type_column_names_dot:
      note: docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a
      error: [read_column, read_field]
    type_lookalike_structs:
      note: docs/findings.md#a-struct-of-value-and-metadata-is-taken-for-a-variant
      error: [read_latest]
    type_void_field:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count]
    type_void_json:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count, read_missing, read_only_void, read_only_void.count]
    type_void_parsed:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count, read_missing, read_only_void, read_only_void.count]
    type_void_unwritable_array:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count]
    type_void_unwritable_map:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count]
    type_void_unwritable_struct:
      note: docs/findings.md#void-columns-are-refused
      error: [read_latest, read_latest.count]
    variant_encodings:
      note: docs/findings.md#variants-are-encoded-wrongly
      wrong: [read_latest]
    variant_nested_array:
      note: docs/findings.md#a-variant-null-is-sqls-null
      wrong: [read_latest]
    variant_values:
      note: docs/findings.md#a-variant-null-is-sqls-null and docs/findings.md#variants-are-encoded-wrongly
      wrong: [read_latest, read_missing]
    wf_check_special_columns_name:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    wf_iceberg_limits:
      note: docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping
      wrong: [read_latest]
    widen_date:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_morning]
    widen_float_bounds_exact:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_above_the_text, read_below_the_text]
    widen_partition_date:
      note: docs/findings.md#partition-values-written-before-a-widening-are-refused
      error: [read_latest, read_latest.count, read_old_value]
    widen_partition_decimal:
      note: docs/findings.md#partition-values-written-before-a-widening-are-refused
      error: [read_latest, read_latest.count, read_old_value]
    widen_partition_int_decimal:
      note: docs/findings.md#partition-values-written-before-a-widening-are-refused
      error: [read_latest, read_latest.count, read_old_value]
    widen_row_groups:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_from_decimal]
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
