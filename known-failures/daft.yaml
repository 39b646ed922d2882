# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  daft:
    unsupported: [catalogManaged, cdf, deletionVectors, domains, row_tracking, snapshot, txn]
    tables:
      ckpt_metadata_after_classic_protocol:
        supported: [read_latest, read_latest.count]
      ckpt_metadata_after_json_sidecars_protocol:
        supported: [read_latest, read_latest.count]
      ckpt_metadata_after_parts_protocol:
        supported: [read_latest, read_latest.count]
      ckpt_struct_stats_types_int96:
        note: A filter on an INT96 timestamp fails (docs/findings.md#a-filter-on-an-int96-timestamp-fails).
        error: [read_floored]
      cm_crossed_partitions_checkpoint:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_data, read_latest, read_latest.count, read_partition]
      cm_crossed_partitions_commits:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_data, read_latest, read_latest.count, read_partition]
      cm_deep_id_reversed:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        wrong: [read_latest]
      cm_deep_id_schema:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        wrong: [read_latest]
      cm_deep_name_reversed:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        wrong: [read_latest]
      cm_deep_name_schema:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        wrong: [read_latest]
      cm_drop_and_add_again_id:
        note: A file with a dropped column is taken for corrupt (docs/findings.md#a-file-with-a-dropped-column-is-taken-for-corrupt).
        error: [read_dropped, read_latest, read_nulls]
      cm_drop_and_add_again_id_other_names:
        note: A file with a dropped column is taken for corrupt (docs/findings.md#a-file-with-a-dropped-column-is-taken-for-corrupt).
        error: [read_dropped, read_latest, read_nulls]
      cm_drop_and_add_again_name:
        note: A file with a dropped column is taken for corrupt (docs/findings.md#a-file-with-a-dropped-column-is-taken-for-corrupt).
        error: [read_dropped, read_latest, read_nulls]
      cm_list_of_numbers:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        wrong: [read_latest]
      cm_name_ignores_ids_none:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_latest, read_latest.count, read_middle]
      cm_name_ignores_ids_shifted:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        wrong: [read_latest, read_middle]
      cm_nested_changes_id:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_latest, read_latest.count]
      cm_nested_changes_name:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_latest, read_latest.count]
      cm_nested_id:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_by_inner_field, read_latest, read_latest.count]
      cm_nested_id_legacy_lists:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_by_inner_field, read_latest, read_latest.count]
      cm_nested_id_other_names:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_by_inner_field, read_latest, read_latest.count]
      cm_nested_name:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_by_inner_field, read_latest, read_latest.count]
      cm_nested_name_legacy_lists:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_by_inner_field, read_latest, read_latest.count]
      cm_nested_name_wrong_ids:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_by_inner_field, read_latest, read_latest.count]
      cm_nested_swap_checkpoint:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_both_steps, read_first_step, read_latest, read_latest.count]
      cm_nested_swap_commits:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_both_steps, read_first_step, read_latest, read_latest.count]
      cm_switched_on:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_latest, read_latest.count, read_new_column]
      cm_two_level_lists_id:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest, read_latest.count]
      cm_two_level_lists_name:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest, read_latest.count]
      dv_property_off_false:
        note: Deleted rows come back once deletion vectors are switched off (docs/findings.md#deleted-rows-come-back-once-deletion-vectors-are-switched-off).
        wrong: [read_latest, read_latest.count]
      dv_property_off_unset:
        note: Deleted rows come back once deletion vectors are switched off (docs/findings.md#deleted-rows-come-back-once-deletion-vectors-are-switched-off).
        wrong: [read_latest, read_latest.count]
      dv_purged_after_checkpoint:
        note: Deleted rows come back once deletion vectors are switched off (docs/findings.md#deleted-rows-come-back-once-deletion-vectors-are-switched-off).
        wrong: [read_before_the_purge, read_before_the_purge.count]
        supported: [read_latest, read_latest.count]
      evolve_after_checkpoint:
        note: A filter on an added struct field fails (docs/findings.md#a-filter-on-an-added-struct-field-fails).
        error: [read_either]
      evolve_filter_added_field:
        note: A filter on an added struct field fails (docs/findings.md#a-filter-on-an-added-struct-field-fails).
        error: [read_equal, read_missing, read_struct_present]
      evolve_filter_added_timestamp:
        note: A filter on an added struct field fails (docs/findings.md#a-filter-on-an-added-struct-field-fails).
        error: [read_before]
      log_no_start:
        note: A log without its first commit is read (docs/findings.md#a-log-without-its-first-commit-is-read).
        wrong: [read_latest]
      pair_enabled_and_used_mapping:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_latest, read_latest.count]
      pair_shredded_variant_id:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      pair_shredded_variant_name:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      pair_types_variant_id:
        unsupported: [read_latest, read_latest.count]
      pair_types_variant_name:
        unsupported: [read_latest, read_latest.count]
      pair_widening_id:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        wrong: [read_latest]
      pair_widening_name:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        wrong: [read_latest]
      part_file_disagrees:
        note: A partition column is read from the data file (docs/findings.md#a-partition-column-is-read-from-the-data-file).
        wrong: [read_latest]
      part_interval_day_to_second:
        note: Listing the files of a table that is partitioned by an interval panics (docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics).
        crash: [read_latest, read_latest.count]
      part_interval_hour_to_minute:
        note: Listing the files of a table that is partitioned by an interval panics (docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics).
        crash: [read_latest, read_latest.count]
      part_interval_year:
        note: Listing the files of a table that is partitioned by an interval panics (docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics).
        crash: [read_latest, read_latest.count]
      part_interval_year_to_month:
        note: Listing the files of a table that is partitioned by an interval panics (docs/findings.md#listing-the-files-of-a-table-that-is-partitioned-by-an-interval-panics).
        crash: [read_latest, read_latest.count]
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
      pq_int96:
        note: A filter on an INT96 timestamp fails (docs/findings.md#a-filter-on-an-int96-timestamp-fails).
        error: [read_before_1970, read_equal]
      pq_int96_far_nested:
        note: INT96 timestamps outside 1677 to 2262 change (docs/findings.md#int96-timestamps-outside-1677-to-2262-change).
        wrong: [read_latest]
      pq_int96_far_top:
        note: INT96 timestamps outside 1677 to 2262 change (docs/findings.md#int96-timestamps-outside-1677-to-2262-change).
        wrong: [read_latest]
      pq_list_layouts_legacy_one_field:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest]
      pq_list_layouts_legacy_two_fields:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest]
      pq_old_lists_legacy_list_in_struct:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest]
      pq_old_lists_legacy_mixed:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest]
      pq_old_lists_legacy_one_field:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest]
      pq_old_lists_thrift_list_in_struct:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest]
      pq_old_lists_thrift_mixed:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest]
      pq_old_lists_thrift_one_field:
        note: A two-level list of structs panics (docs/findings.md#a-two-level-list-of-structs-panics).
        crash: [read_latest]
      pq_timestamp_units_int96:
        note: A filter on an INT96 timestamp fails (docs/findings.md#a-filter-on-an-int96-timestamp-fails).
        error: [read_between_units, read_equal]
      pq_timestamp_units_millis:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_between_units]
      proto_feature_dropped:
        supported: [read_latest, read_latest.count]
      proto_listed_not_active_deletionVectors:
        supported: [read_latest, read_latest.count]
      proto_protected_drop_vectors:
        supported: [read_at_the_drop, read_at_the_drop.count, read_before_the_drop,
          read_before_the_drop.count, read_latest, read_latest.count]
      proto_upgrades:
        supported: [read_v1, read_v1.count]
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
      type_map_of_dates_no_rows:
        note: A map of dates without rows cannot be returned as Arrow (docs/findings.md#a-map-of-dates-without-rows-cannot-be-returned-as-arrow).
        error: [read_latest]
      variant_shredded_array:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_in_struct:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_mapped_id:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_mapped_name:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_mixed_disabled:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_mixed_enabled:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_object_annotated:
        unsupported: [read_latest]
      variant_shredded_object_plain:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_preview_preview_type:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_preview_ratified_type:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_scalar_boolean:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_scalar_decimal:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_scalar_long:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      variant_shredded_scalar_string:
        note: A shredded variant is read as if it were plain (docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain).
        wrong: [read_latest]
      wf_iceberg_nested_ids_id:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_latest, read_latest.count]
      wf_iceberg_nested_ids_name:
        note: Mapped structs inside lists and maps are lost (docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost).
        error: [read_latest, read_latest.count]
      wf_iceberg_no_vectors:
        supported: [read_latest, read_latest.count]
      widen_date:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_morning]
      widen_partition_date:
        unsupported: [read_latest, read_latest.count, read_old_value]
      widen_partition_decimal:
        unsupported: [read_latest, read_latest.count, read_old_value]
      widen_partition_int_decimal:
        unsupported: [read_latest, read_latest.count, read_old_value]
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
      write_alter_the_rest:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [read_latest, read_latest.count]
      write_merge_matching:
        supported: [read_latest, read_latest.count]
      write_vacuum_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
readers_on_s3:
  daft:
    unsupported: []
    tables:
      cm_drop_and_add_again_id:
        supported: [read_dropped, read_latest, read_nulls]
      cm_drop_and_add_again_id_other_names:
        supported: [read_dropped, read_latest, read_nulls]
      cm_drop_and_add_again_name:
        supported: [read_dropped, read_latest, read_nulls]
writers:
  daft:
    unsupported: [alter, checkpoint, checkpointProtection, checksum, clean_log, clustering,
      create+variantType, delete, dynamic, icebergCompatV1, icebergCompatV2, inCommitTimestamp,
      materializePartitionColumns, merge, mergeSchema, merge_into, optimize, restore,
      rowTracking, set_domains, truncate, txn_append, typeWidening, typeWidening-preview,
      update, update_fields, vacuum, vacuumProtocolCheck, variantShredding,
      variantShredding-preview]
    tables:
      all_writer_rules:
        unsupported: [create, v0_append, v0_append.on_dat]
      check_constraints:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v2_refuses_1, v2_refuses_1.on_dat]
        error: [read_from_daft]
      ckpt_domains_classic:
        unsupported: [v2_append.on_dat]
      ckpt_domains_json:
        unsupported: [v2_append.on_dat]
      ckpt_domains_parquet_sidecars:
        unsupported: [v2_append.on_dat]
      ckpt_domains_parts:
        unsupported: [v2_append.on_dat]
      ckpt_hint_stale_classic:
        wrong: [v4_append.on_dat]
      ckpt_mapping_classic_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      ckpt_mapping_classic_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      ckpt_mapping_json_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      ckpt_mapping_json_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      ckpt_mapping_parquet_sidecars_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      ckpt_mapping_parquet_sidecars_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      ckpt_mapping_parts_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      ckpt_mapping_parts_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      ckpt_v1_under_v2_feature:
        unsupported: [create]
      ckpt_v2_policy_with_vectors:
        crash: [create]
        unsupported: [read_from_daft]
      ckpt_vector_restored_classic:
        error: [read_from_daft]
      ckpt_vector_restored_json:
        error: [read_from_daft]
      ckpt_vector_restored_parts:
        error: [read_from_daft]
      ckpt_vectors_classic:
        error: [read_from_daft]
      ckpt_vectors_json:
        error: [read_from_daft]
      ckpt_vectors_json_sidecars:
        error: [read_from_daft]
      ckpt_vectors_parquet_sidecars:
        error: [read_from_daft]
      ckpt_vectors_parts:
        error: [read_from_daft]
      ckpt_vectors_struct_stats_classic:
        error: [read_from_daft]
      ckpt_vectors_struct_stats_json_sidecars:
        error: [read_from_daft]
      ckpt_write_not_null_partition:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v2_refuses_1, v2_refuses_1.on_dat]
        unsupported: [create]
      cm_awkward_display_names_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_awkward_display_names_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_awkward_physical_names:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_crossed_names_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_crossed_names_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_deep_id_reversed:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_deep_id_schema:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_deep_name_reversed:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_deep_name_schema:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_delete_with_vectors_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      cm_delete_with_vectors_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      cm_drop_and_add_again_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      cm_drop_and_add_again_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      cm_filter_beside_required_field:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
        unsupported: [create]
      cm_list_of_numbers:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_name_ignores_ids_none:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_nested_changes_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v4_append, v4_append.on_dat]
      cm_nested_changes_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v4_append, v4_append.on_dat]
      cm_nested_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_nested_id_legacy_lists:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_nested_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_nested_name_legacy_lists:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_no_column_left_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      cm_no_column_left_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      cm_partition_types_id_boolean:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_partition_types_id_decimal:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_partition_types_id_ntz:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      cm_partition_types_id_timestamp:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_partition_types_name_boolean:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_partition_types_name_decimal:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_partition_types_name_ntz:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      cm_partition_types_name_timestamp:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_partitions_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_partitions_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_id_both_lists:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_id_legacy:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_id_writer_list:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_name_both_lists:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_name_legacy:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_name_writer_list:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_rename_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      cm_rename_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      cm_reordered_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      cm_reordered_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      cm_replaced_table_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [v1_overwrite, v1_overwrite.on_dat]
      cm_replaced_table_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [v1_overwrite, v1_overwrite.on_dat]
      cm_sparse_ids:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_switched_off:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_switched_on:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v3_append, v3_append.on_dat]
      cm_two_level_lists_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      cm_two_level_lists_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      column_mapping:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v1_append, v1_append.on_dat, v3_append, v3_append.on_dat]
      compact_other_actions:
        unsupported: [v2_append, v2_append.on_dat]
      compact_vectors_file:
        error: [read_from_daft]
      compact_vectors_inline:
        error: [read_from_daft]
      crc_behind_false:
        unsupported: [v1_txn]
      crc_behind_true:
        unsupported: [v1_txn]
      deletion_vectors:
        error: [read_from_daft]
      domain_replay:
        unsupported: [v2_append.on_dat]
      dv_absolute_encoded:
        error: [read_from_daft]
      dv_added_again:
        error: [read_from_daft]
      dv_batches:
        error: [read_from_daft]
      dv_bounds_tight:
        error: [read_from_daft]
      dv_bounds_wide:
        error: [read_from_daft]
      dv_container_array_of_4096_file:
        error: [read_from_daft]
      dv_container_array_of_4096_inline:
        error: [read_from_daft]
      dv_container_bitset_of_4097_file:
        error: [read_from_daft]
      dv_container_bitset_of_4097_inline:
        error: [read_from_daft]
      dv_container_dense_bitset_file:
        error: [read_from_daft]
      dv_container_dense_bitset_inline:
        error: [read_from_daft]
      dv_container_edges:
        error: [read_from_daft]
      dv_container_runs_file:
        error: [read_from_daft]
      dv_container_runs_inline:
        error: [read_from_daft]
      dv_emptied_file_keep:
        error: [read_from_daft]
      dv_emptied_file_remove:
        error: [read_from_daft]
      dv_far_offset:
        error: [read_from_daft]
      dv_filter_and_projection:
        error: [read_from_daft]
      dv_inline_padding:
        error: [read_from_daft]
      dv_many_in_one_file:
        error: [read_from_daft]
      dv_mixed_containers_four:
        error: [read_from_daft]
      dv_mixed_containers_full_bitset:
        error: [read_from_daft]
      dv_mixed_containers_nine:
        error: [read_from_daft]
      dv_mixed_containers_three:
        error: [read_from_daft]
      dv_mixed_containers_two:
        error: [read_from_daft]
      dv_nested_rows:
        error: [read_from_daft]
      dv_null_counts_tight:
        error: [read_from_daft]
      dv_null_counts_wide:
        error: [read_from_daft]
      dv_offsets_separate:
        error: [read_from_daft]
      dv_offsets_shared:
        error: [read_from_daft]
      dv_offsets_shared_absolute:
        error: [read_from_daft]
      dv_old_vector_lost:
        error: [read_from_daft]
      dv_one_row_updated_twice:
        error: [read_from_daft]
      dv_partitioned_inline:
        error: [read_from_daft]
      dv_partitioned_prefix:
        error: [read_from_daft]
      dv_partitioned_root:
        error: [read_from_daft]
      dv_positions:
        error: [read_from_daft]
      dv_property_off_false:
        error: [read_from_daft]
      dv_property_off_unset:
        error: [read_from_daft]
      dv_purge:
        error: [read_from_daft]
      dv_purged_after_checkpoint:
        error: [read_from_daft]
      dv_repeated_file_reversed:
        error: [read_from_daft]
      dv_repeated_file_usual:
        error: [read_from_daft]
      dv_repeated_inline_reversed:
        error: [read_from_daft]
      dv_repeated_inline_usual:
        error: [read_from_daft]
      dv_replaced_after_checkpoint_file_reversed:
        error: [read_from_daft]
      dv_replaced_after_checkpoint_file_usual:
        error: [read_from_daft]
      dv_replaced_after_checkpoint_inline_reversed:
        error: [read_from_daft]
      dv_replaced_after_checkpoint_inline_usual:
        error: [read_from_daft]
      dv_restore_to_none_checkpoint:
        error: [read_from_daft]
      dv_restore_to_none_commits:
        error: [read_from_daft]
      dv_restore_to_older_checkpoint:
        error: [read_from_daft]
      dv_restore_to_older_commits:
        error: [read_from_daft]
      dv_row_groups_groups:
        error: [read_from_daft]
      dv_row_groups_pages:
        error: [read_from_daft]
      dv_row_groups_uneven:
        error: [read_from_daft]
      dv_sparse_actions_file:
        error: [read_from_daft]
      dv_sparse_actions_inline:
        error: [read_from_daft]
      dv_storage_absolute:
        error: [read_from_daft]
      dv_storage_changes:
        error: [read_from_daft]
      dv_storage_inline:
        error: [read_from_daft]
      dv_storage_long_prefix:
        error: [read_from_daft]
      dv_storage_prefix:
        error: [read_from_daft]
      dv_storage_relative:
        error: [read_from_daft]
      evolve_default_not_read:
        unsupported: [v3_append, v3_append.on_dat]
      evolve_default_partition:
        unsupported: [create, v0_append, v0_append.on_dat]
      evolve_drop_not_null:
        unsupported: [create]
      evolve_overwrite_partitioning_added:
        unsupported: [v1_overwrite, v1_overwrite.on_dat]
      evolve_overwrite_partitioning_other:
        unsupported: [v1_overwrite, v1_overwrite.on_dat]
      evolve_overwrite_partitioning_removed:
        unsupported: [v1_overwrite, v1_overwrite.on_dat]
      evolve_overwrite_types_json:
        unsupported: [v1_overwrite, v1_overwrite.on_dat]
      evolve_overwrite_types_parsed:
        unsupported: [v2_overwrite, v2_overwrite.on_dat]
      feed_change_type_in_data_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat, v4_append, v4_append.on_dat]
      feed_change_type_in_data_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat, v4_append, v4_append.on_dat]
      feed_column_metadata_default:
        unsupported: [v2_append, v2_append.on_dat]
      feed_file_with_vector:
        unsupported: [read_from_daft]
      feed_identity:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_large:
        error: [read_from_daft]
      feed_mapped_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      feed_mapped_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      feed_not_enabled:
        unsupported: [create]
      feed_vector_shrinks:
        error: [read_from_daft]
      feed_vectors_and_change_files:
        error: [read_from_daft]
      feed_vectors_file:
        error: [read_from_daft]
      feed_vectors_inline:
        error: [read_from_daft]
      generated_columns:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
        unsupported: [create, v1_append, v1_append.on_dat]
      live_fault_lost_reply_vectors:
        error: [read_from_daft]
      live_fault_vacuum_vectors:
        error: [read_from_daft]
      live_fault_vectors:
        error: [read_from_daft]
      live_race_append_vectors:
        error: [read_from_daft]
      live_race_constraint_vectors:
        error: [read_from_daft]
      live_race_delete_vectors:
        error: [read_from_daft]
      live_race_idempotent_vectors:
        error: [read_from_daft]
      live_race_merge_vectors:
        error: [read_from_daft]
      live_race_optimize_vectors:
        error: [read_from_daft]
      live_race_overwrite_vectors:
        error: [read_from_daft]
      live_race_protocol_vectors:
        error: [read_from_daft]
      live_race_schema_vectors:
        error: [read_from_daft]
      live_race_update_vectors:
        error: [read_from_daft]
      live_read_checkpoint_classic:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v3_refuses_1, v3_refuses_1.on_dat]
      live_read_checkpoint_parts:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v3_refuses_1, v3_refuses_1.on_dat]
      live_read_checkpoint_sidecars:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v3_refuses_1, v3_refuses_1.on_dat]
      live_read_files_vectors:
        error: [read_from_daft]
      live_read_race_vectors:
        error: [read_from_daft]
      live_rival_columns:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      live_rival_identity:
        unsupported: [create, v0_append, v0_append.on_dat]
      live_rival_several_vectors:
        error: [read_from_daft]
      live_rival_upkeep_vectors:
        crash: [create]
        unsupported: [read_from_daft]
      live_rival_vectors:
        error: [read_from_daft]
      live_sweep_vectors:
        error: [read_from_daft]
      log_line_order_vector:
        error: [read_from_daft]
      log_metadata_replaced_no_partitions:
        unsupported: [create, v2_overwrite, v2_overwrite.on_dat]
      log_metadata_replaced_other_partitions:
        unsupported: [create, v2_overwrite, v2_overwrite.on_dat]
      multi_partitioned:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_overwrite,
          v2_overwrite.on_dat]
      op_delete_nulls_true:
        error: [read_from_daft]
      op_escaped_partitions:
        unsupported: [v4_overwrite, v4_overwrite.on_dat]
      op_on_deleted_rows:
        error: [read_from_daft]
        unsupported: [v4_overwrite, v4_overwrite.on_dat]
      op_overwrite_where_by_data:
        unsupported: [v1_overwrite, v1_overwrite.on_dat, v1_refuses_1, v1_refuses_1.on_dat]
      op_overwrite_where_by_partition:
        unsupported: [v1_overwrite, v1_overwrite.on_dat, v1_refuses_1, v1_refuses_1.on_dat]
      op_past_a_batch_true:
        error: [read_from_daft]
      op_update_old_values_true:
        error: [read_from_daft]
      pair_feed_vectors_mapping_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      pair_feed_vectors_mapping_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      pair_history_id_feed:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      pair_history_name_feed:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      pair_history_vectors_feed:
        unsupported: [create, read_from_daft]
      pair_types_ntz_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      pair_types_ntz_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      pair_types_ntz_vectors:
        error: [read_from_daft]
      pair_types_variant_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_variant_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_variant_vectors:
        unsupported: [read_from_daft]
      pair_types_void_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_void_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_void_vectors:
        error: [read_from_daft]
      pair_vectors_added_column_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      pair_vectors_added_column_none:
        unsupported: [read_from_daft]
      pair_vectors_paths_absolute:
        error: [read_from_daft]
      pair_vectors_paths_escaped:
        error: [read_from_daft]
      part_binary_zero_byte:
        unsupported: [create, v0_append, v0_append.on_dat]
      part_char:
        unsupported: [create]
      part_empty_is_null_binary:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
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
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      part_mapped_types_id_parsed:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      part_mapped_types_name_json:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      part_mapped_types_name_parsed:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls). A new mapped table's protocol lacks `columnMapping` (docs/findings.md#a-new-mapped-tables-protocol-lacks-columnmapping)."
        wrong: [create, v0_append, v0_append.on_dat]
      part_not_null_json:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      part_not_null_parsed:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
        unsupported: [create]
      part_type_binary_json:
        unsupported: [create, v0_append, v0_append.on_dat]
      part_type_binary_parsed:
        unsupported: [create, v0_append, v0_append.on_dat]
      part_type_double_json:
        error: [v0_append, v0_append.on_dat]
      part_type_double_parsed:
        error: [v0_append, v0_append.on_dat]
      part_write_types_binary:
        unsupported: [create, v0_append, v0_append.on_dat]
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
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_hive_maps:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_hive_mixed:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_hive_one_field:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_hive_three_lists:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_legacy_list_in_struct:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_legacy_maps:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_legacy_mixed:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_legacy_one_field:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_legacy_three_lists:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_thrift_list_in_struct:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_thrift_maps:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_thrift_mixed:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_thrift_one_field:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_thrift_three_lists:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_unannotated_list_in_struct:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_unannotated_maps:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_unannotated_mixed:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_unannotated_one_field:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_unannotated_three_lists:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_properties_in_checkpoint_gzip_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_uncompressed_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_zstd:
        unsupported: [create]
      proto_feature_dropped:
        error: [read_from_daft]
      proto_legacy_mapping_5:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      proto_legacy_mapping_7:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      proto_listed_not_active_columnMapping:
        unsupported: [create]
      proto_listed_not_active_deletionVectors:
        unsupported: [create]
      proto_listed_not_active_timestampNtz:
        unsupported: [create]
      proto_listed_not_active_v2Checkpoint:
        unsupported: [create]
      proto_protected_drop_mapping:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [v5_append]
      proto_protected_drop_vectors:
        error: [read_from_daft]
      proto_upgrades:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v3_refuses_1, v3_refuses_1.on_dat]
      proto_versions_r2_w6:
        unsupported: [v0_append.on_dat]
      proto_write_not_null_features:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      reference_table_4:
        unsupported: [v1_overwrite, v1_overwrite.on_dat]
      stats_nested_name_json:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      stats_nested_name_parsed:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      stats_past_32_columns_json:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      stats_past_32_columns_parsed:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
        unsupported: [create]
      stats_required_field_one_value:
        unsupported: [create]
      stats_skip_newer_add_json:
        error: [read_from_daft]
      stats_skip_newer_add_parsed:
        error: [read_from_daft]
      stats_struct_nulls:
        unsupported: [create]
      stats_tight_timestamp:
        error: [read_from_daft]
      stats_wide_bounds_tight_json:
        error: [read_from_daft]
      stats_wide_bounds_tight_parsed:
        error: [read_from_daft]
      stats_wide_bounds_wide_json:
        error: [read_from_daft]
      stats_wide_bounds_wide_parsed:
        error: [read_from_daft]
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
      type_map_of_dates_no_rows:
        note: A map of dates without rows cannot be returned as Arrow (docs/findings.md#a-map-of-dates-without-rows-cannot-be-returned-as-arrow).
        error: [read_from_daft]
      type_not_null:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      type_ntz_only_nested_map:
        note: "`timestamp_ntz` inside a map does not switch on its feature (docs/findings.md#timestamp_ntz-inside-a-map-does-not-switch-on-its-feature)."
        error: [create]
      type_required_in_null_element:
        unsupported: [create]
      type_udt_vector_id:
        unsupported: [create, v0_append, v0_append.on_dat]
      type_udt_vector_name:
        unsupported: [create, v0_append, v0_append.on_dat]
      type_udt_vector_none:
        unsupported: [create]
      type_void_unwritable_array:
        note: Data is written to a table with `array<void>` (docs/findings.md#data-is-written-to-a-table-with-arrayvoid).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      type_void_unwritable_map:
        note: Data is written to a table with `array<void>` (docs/findings.md#data-is-written-to-a-table-with-arrayvoid).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      type_void_unwritable_struct:
        note: Data is written to a table with `array<void>` (docs/findings.md#data-is-written-to-a-table-with-arrayvoid).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      variant_preview_alone:
        unsupported: [create]
      variant_with_features_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      variant_with_features_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      variant_with_features_none:
        unsupported: [read_from_daft]
      wf_append_only_vectors:
        error: [read_from_daft]
      wf_char_limits:
        unsupported: [create]
      wf_check_added_and_dropped:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v2_refuses_1, v2_refuses_1.on_dat]
      wf_check_constraints:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat, v0_refuses_7, v0_refuses_7.on_dat, v0_refuses_8,
          v0_refuses_8.on_dat, v0_refuses_9, v0_refuses_9.on_dat]
        unsupported: [create]
      wf_check_special_columns_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat]
        unsupported: [create]
      wf_check_special_columns_none:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
        unsupported: [create]
      wf_defaults:
        unsupported: [create, v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      wf_generated:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v1_refuses_1,
          v1_refuses_1.on_dat]
        unsupported: [create]
      wf_generated_partition:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_identity_down:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      wf_identity_explicit:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      wf_identity_up:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      wf_invariant_legacy:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_4,
          v0_refuses_4.on_dat]
        unsupported: [create]
      wf_invariant_listed:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_4,
          v0_refuses_4.on_dat]
        unsupported: [create]
      wf_materialized_partitions_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      wf_materialized_partitions_none:
        unsupported: [create]
      wf_not_null:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat, v0_refuses_5, v0_refuses_5.on_dat]
        unsupported: [create]
      with_schema_change:
        unsupported: [v1_overwrite, v1_overwrite.on_dat]
      write_alter_the_rest:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v3_refuses_1, v3_refuses_1.on_dat]
        unsupported: [create]
      write_checkpoint_v2:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v3_append,
          v3_append.on_dat]
      write_checksum_vectors:
        error: [read_from_daft]
      write_domains_lacking:
        unsupported: [v3_overwrite.on_dat]
      write_domains_listed:
        unsupported: [create, v0_append, v0_append.on_dat, v3_overwrite, v3_overwrite.on_dat]
      write_files_old_lists_hive:
        unsupported: [create]
      write_files_old_lists_legacy:
        unsupported: [create]
      write_files_skipped_parts_pages_vectors:
        error: [read_from_daft]
      write_files_skipped_parts_row_groups_vectors:
        error: [read_from_daft]
      write_files_vectors_inline:
        error: [read_from_daft]
      write_files_vectors_shared_file:
        error: [read_from_daft]
      write_input_missing_default:
        unsupported: [create, v1_append, v1_append.on_dat, v2_append, v2_append.on_dat]
      write_input_missing_no_default:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v2_refuses_2, v2_refuses_2.on_dat]
        unsupported: [create]
      write_input_nullable:
        note: A write replaces the table's fields with those of its rows (docs/findings.md#a-write-replaces-the-tables-fields-with-those-of-its-rows).
        wrong: [v2_overwrite, v2_overwrite.on_dat, v2_refuses_1, v2_refuses_1.on_dat, v2_refuses_2,
          v2_refuses_2.on_dat, v2_refuses_3, v2_refuses_3.on_dat]
        unsupported: [create]
      write_input_order_name:
        unsupported: [v1_append, v1_append.on_dat, v2_append, v2_append.on_dat]
      write_input_unfit:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat]
        unsupported: [create]
      write_merge_changes_mapped:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      write_merge_changes_vectors:
        error: [read_from_daft]
      write_merge_computed:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      write_merge_feed_vectors:
        error: [read_from_daft]
      write_merge_matching:
        error: [read_from_daft]
      write_merge_moves_partition_feed:
        error: [read_from_daft]
      write_merge_partial_default:
        unsupported: [create, v0_append, v0_append.on_dat]
      write_merge_partial_generated:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
        unsupported: [create]
      write_merge_refusals:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
        unsupported: [create]
      write_overwrite_dynamic_mapped:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      write_overwrite_foreign:
        unsupported: [v2_overwrite, v2_overwrite.on_dat]
      write_overwrite_where_empty_flat:
        unsupported: [v1_overwrite, v1_overwrite.on_dat, v2_overwrite, v2_overwrite.on_dat, v4_overwrite,
          v4_overwrite.on_dat]
      write_overwrite_where_empty_partitioned:
        unsupported: [v1_overwrite, v1_overwrite.on_dat, v2_overwrite, v2_overwrite.on_dat, v4_overwrite,
          v4_overwrite.on_dat]
      write_schema_columns:
        note: Appends enforce no constraint (docs/findings.md#appends-enforce-no-constraint).
        wrong: [v2_refuses_1, v2_refuses_1.on_dat]
        unsupported: [create]
      write_schema_mapped_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      write_schema_mapped_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      write_schema_required_elements:
        unsupported: [create]
      write_schema_the_rest:
        unsupported: [create]
      write_truncate_vectors:
        unsupported: [read_from_daft]
      write_update_nested_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      write_variant_default:
        unsupported: [v1_append, v1_append.on_dat]
      write_zorder_vectors:
        error: [read_from_daft]
live:
  daft:
    unsupported: [alter, append+inCommitTimestamp, append+timestampNtz, catalogManaged, cdf, checkpoint,
      delete, deletionVectors, domainMetadata, merge, open, optimize, restore, txn_append,
      update, vacuum]
    tables:
      apptxn_latest_wins:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.commit.lose_reply, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      ckpt_only_newer:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail, sweep_overwrite.log.fail]
      cm_switched_on:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id). Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [sweep_append]
        error: [sweep_read]
      compact_overlapping:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.commit.lose_reply, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      evolve_after_checkpoint:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.commit.lose_reply, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      live_fault_after_commit:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [live_append_fails_from_third]
      live_fault_in_doubt:
        note: A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [live_append_then_log_fails_awhile]
      live_fault_lost_reply_partitions:
        note: A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [live_append]
      live_fault_lost_reply_plain:
        note: A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [live_append]
      live_fault_lost_reply_rival:
        note: A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [live_append_second_try]
      live_fault_lost_reply_vectors:
        note: A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [live_append]
        supported: [live_append_every_reply, live_overwrite]
      live_fault_retry:
        note: A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [live_append_commit_two_replies_lost]
      live_race_append_feed:
        supported: [live_meets_protocol]
      live_race_append_partitions:
        supported: [live_meets_protocol]
      live_race_append_plain:
        supported: [live_meets_protocol]
      live_race_append_vectors:
        supported: [live_meets_append, live_meets_batch, live_meets_constraint, live_meets_delete,
          live_meets_merge, live_meets_optimize, live_meets_overwrite, live_meets_protocol,
          live_meets_schema, live_meets_update]
      live_race_overwrite_feed:
        note: An overwrite that meets a compaction keeps the old rows (docs/findings.md#an-overwrite-that-meets-a-compaction-keeps-the-old-rows).
        wrong: [live_all_meets_merge, live_all_meets_optimize]
        unsupported: [live_where_meets_append, live_where_meets_batch, live_where_meets_constraint,
          live_where_meets_delete, live_where_meets_merge, live_where_meets_optimize,
          live_where_meets_overwrite, live_where_meets_protocol, live_where_meets_schema,
          live_where_meets_update]
      live_race_overwrite_partitions:
        note: An overwrite that meets a compaction keeps the old rows (docs/findings.md#an-overwrite-that-meets-a-compaction-keeps-the-old-rows).
        wrong: [live_all_meets_merge, live_all_meets_optimize]
        unsupported: [live_where_meets_append, live_where_meets_batch, live_where_meets_constraint,
          live_where_meets_delete, live_where_meets_merge, live_where_meets_optimize,
          live_where_meets_overwrite, live_where_meets_protocol, live_where_meets_schema,
          live_where_meets_update]
      live_race_overwrite_plain:
        note: An overwrite that meets a compaction keeps the old rows (docs/findings.md#an-overwrite-that-meets-a-compaction-keeps-the-old-rows).
        wrong: [live_all_meets_merge, live_all_meets_optimize]
        unsupported: [live_where_meets_append, live_where_meets_batch, live_where_meets_constraint,
          live_where_meets_delete, live_where_meets_merge, live_where_meets_optimize,
          live_where_meets_overwrite, live_where_meets_protocol, live_where_meets_schema,
          live_where_meets_update]
      live_race_overwrite_vectors:
        note: An overwrite that meets a compaction keeps the old rows (docs/findings.md#an-overwrite-that-meets-a-compaction-keeps-the-old-rows).
        wrong: [live_all_meets_merge, live_all_meets_optimize]
        supported: [live_all_meets_append, live_all_meets_batch, live_all_meets_constraint,
          live_all_meets_delete, live_all_meets_overwrite, live_all_meets_protocol,
          live_all_meets_schema, live_all_meets_update]
      live_rival_columns:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [live_append_meets_drop, live_append_meets_rename]
      live_rival_identity:
        unsupported: [live_append_meets_append]
      live_rival_partitions:
        unsupported: [live_overwrite_of_null_partition, live_overwrites_apart,
          live_overwrites_of_new_partition]
      live_rival_rules:
        supported: [live_append_meets_tracking]
      live_rival_several_vectors:
        supported: [live_constraint_first, live_constraint_last, live_none_conflicts]
      live_sweep_cleaned:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.commit.lose_reply, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      live_sweep_plain:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.checkpoint.fail, sweep_append.commit.lose_reply,
          sweep_append.listing.cut, sweep_append.listing.fail, sweep_append.log.fail]
      op_overwrite_all:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail, sweep_overwrite.log.fail]
      pq_codec_gzip:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.commit.lose_reply, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      pq_codec_lz4:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.commit.lose_reply, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      stats_write_long_strings:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.commit.lose_reply, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      variant_added:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed). A lost reply puts an append in the change feed twice (docs/findings.md#a-lost-reply-puts-an-append-in-the-change-feed-twice).
        wrong: [sweep_append.commit.lose_reply, sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
      with_checkpoint:
        note: A write that was committed is reported as failed (docs/findings.md#a-write-that-was-committed-is-reported-as-failed).
        wrong: [sweep_overwrite.checkpoint.fail, sweep_overwrite.listing.cut,
          sweep_overwrite.listing.fail, sweep_overwrite.log.fail]
      write_alter_the_rest:
        note: "`name` mode reads by field id (docs/findings.md#name-mode-reads-by-field-id)."
        error: [sweep_read]
