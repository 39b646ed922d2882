# Checks that are known to fail or be unsupported. `dat test --update` keeps notes and comments.
format_version: 2
readers:
  kernel-java:
    unsupported: [cdf, read+variantType]
    tables:
      catalog_unpublished_creation:
        note: "[catalog.read] A table with no published commit is not found (docs/findings.md#a-table-with-no-published-commit-is-not-found)."
        error: [read_first, read_first.count, read_latest, read_latest.count, read_v0, read_v0.count,
          read_v1, read_v1.count, snapshot_latest, snapshot_v0, snapshot_v1]
      catalog_upgraded:
        note: "[catalog.read] A version from before the catalog is refused (docs/findings.md#a-version-from-before-the-catalog-is-refused)."
        error: [read_before_catalog, read_before_catalog.count]
      ckpt_partition_empty_text_classic:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_nulls]
        error: [read_latest]
      ckpt_partition_empty_text_parquet_sidecars:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_nulls]
        error: [read_latest]
      ckpt_sidecar_encoded_name:
        note: "[ckpt.v2.sidecar] The paths of sidecars and deletion vectors are not decoded (docs/findings.md#the-paths-of-sidecars-and-deletion-vectors-are-not-decoded)."
        error: [read_latest, read_latest.count]
      ckpt_without_its_commit_false:
        note: "[ckpt.choose] A checkpoint is refused once the commit of its own version is gone."
        error: [read_latest, read_latest.count, snapshot_latest]
      ckpt_without_its_commit_true:
        note: "[ckpt.choose] A checkpoint is refused once the commit of its own version is gone."
        error: [read_latest, read_latest.count, snapshot_latest]
      cm_deep_id_reversed:
        note: "[cm.read-none] A struct inside a map is read by position (docs/findings.md#a-struct-inside-a-map-is-read-by-position)."
        wrong: [read_latest]
      cm_deep_name_reversed:
        note: "[cm.read-none] A struct inside a map is read by position (docs/findings.md#a-struct-inside-a-map-is-read-by-position)."
        wrong: [read_latest]
      cm_id_file_without_ids:
        note: "[cm.read-id] `id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_latest]
      cm_id_not_found:
        note: "[cm.read-id] `id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_latest]
      cm_inert_metadata_none:
        note: "[cm.read-none] Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off)."
        wrong: [read_filtered]
      cm_inert_metadata_reader_1:
        note: "[cm.read-none] Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off)."
        wrong: [read_filtered]
      cm_inert_metadata_unset:
        note: "[cm.read-none] Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off)."
        wrong: [read_filtered]
      cm_mode_without_protocol_not_listed:
        note: "[cm.gate] Column mapping is applied although the protocol does not support it."
        wrong: [read_latest]
      cm_mode_without_protocol_reader_1:
        note: "[cm.gate] Column mapping is applied although the protocol does not support it."
        wrong: [read_latest]
      cm_nested_changes_id:
        note: "[cm.read-none] A struct inside a map is read by position (docs/findings.md#a-struct-inside-a-map-is-read-by-position)."
        crash: [read_latest]
      cm_nested_changes_name:
        note: "[cm.read-none] A struct inside a map is read by position (docs/findings.md#a-struct-inside-a-map-is-read-by-position)."
        crash: [read_latest]
      cm_nested_id:
        note: "[cm.read-none] A struct inside a map is read by position (docs/findings.md#a-struct-inside-a-map-is-read-by-position)."
        wrong: [read_latest]
      cm_nested_id_other_names:
        note: "[cm.read-none] A struct inside a map is read by position (docs/findings.md#a-struct-inside-a-map-is-read-by-position)."
        wrong: [read_latest]
      cm_nested_name:
        note: "[cm.read-none] A struct inside a map is read by position (docs/findings.md#a-struct-inside-a-map-is-read-by-position)."
        wrong: [read_latest]
      cm_two_level_lists_id:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      cm_two_level_lists_name:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      dv_bad_descriptor_short_uuid:
        note: "[dv.relative] An id that is too short is an index out of bounds, not a refusal."
        crash: [read_latest]
      dv_corrupt_version:
        note: "[dv.file.version] A file of deletion vectors with an unknown version is read."
        wrong: [read_latest]
      evolve_overwrite_types_json:
        note: "[replay.files] Partition values of removed files are parsed by the new schema (docs/findings.md#partition-values-of-removed-files-are-parsed-by-the-new-schema)."
        error: [read_partition]
      evolve_overwrite_types_parsed:
        note: "[replay.files] Partition values of removed files are parsed by the new schema (docs/findings.md#partition-values-of-removed-files-are-parsed-by-the-new-schema)."
        error: [read_partition]
      log_blank_lines:
        note: "[log.ndjson] A blank line in a commit causes a ClassCastException."
        crash: [read_latest, read_latest.count, snapshot_latest]
      log_first_metadata_without_schema:
        note: "[quirk.no-schema] A `metaData` without a schema is refused, though a later one replaces it."
        error: [read_latest, read_latest.count, snapshot_latest]
      log_invalid_metadata_other_format:
        note: "[meta.format] A table whose format is not Parquet is read."
        wrong: [read_latest]
      log_invalid_metadata_repeated_column:
        note: "[schema.unique-names] A schema that repeats a column is read."
        wrong: [read_latest]
      log_invalid_metadata_unknown_partition:
        note: "[meta.fields] A table whose partition column is not in its schema is read."
        wrong: [read_latest]
      log_stray_log_files_unpadded:
        note: "[log.name] A file whose version is not padded is taken for a commit."
        wrong: [read_latest, read_latest.count, snapshot_latest]
      log_stray_log_files_uuid:
        note: "[log.name] A stray file in the log makes the table unreadable."
        error: [read_latest, read_latest.count, snapshot_latest]
      log_unknown_schema_key:
        note: "[log.unknown] An unknown key in the schema is refused."
        error: [read_latest, read_latest.count]
      pair_types_void_feed:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_types_void_id:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_types_void_name:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_types_void_vectors:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      part_empty_is_null_binary:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_boolean:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_date:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_missing]
        error: [read_latest, read_present]
      part_empty_is_null_decimal:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_missing]
        crash: [read_latest, read_present]
      part_empty_is_null_double:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_missing]
        error: [read_latest, read_present]
      part_empty_is_null_int:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_missing]
        error: [read_latest, read_present]
      part_empty_is_null_ntz:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_missing]
        error: [read_latest, read_present]
      part_empty_is_null_string:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_timestamp:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_missing]
        error: [read_latest, read_present]
      part_far_times_timestamp_ntz:
        note: "[partition.ntz] A partition value in October 1582 moves by ten days (docs/findings.md#a-partition-value-in-october-1582-moves-by-ten-days)."
        wrong: [read_latest]
      part_interval_day_to_second:
        note: "[interval.names] A schema with an interval is refused."
        error: [read_latest, read_latest.count]
      part_interval_hour_to_minute:
        note: "[interval.names] A schema with an interval is refused."
        error: [read_latest, read_latest.count]
      part_interval_year:
        note: "[interval.names] A schema with an interval is refused."
        error: [read_latest, read_latest.count]
      part_interval_year_to_month:
        note: "[interval.names] A schema with an interval is refused."
        error: [read_latest, read_latest.count]
      part_null_in_checkpoint_empty_classic:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_missing]
        error: [read_latest]
      part_null_in_checkpoint_empty_sidecar:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_missing]
        error: [read_latest]
      part_unparsable_value_boolean:
        note: "[partition.boolean] A partition value that is not a boolean is not refused."
        wrong: [read_latest]
      part_unparsable_value_date:
        note: "[partition.date] A partition value that is not a date is not refused."
        wrong: [read_latest]
      path_file_names_colon:
        note: "[path.uri] Hadoop's file system cannot open a file with a colon in its name."
        error: [read_latest, read_latest.count]
      path_remove_spelt_otherwise:
        note: "[quirk.path-identity] A `remove` does not match another spelling of the same URI."
        wrong: [read_latest, read_latest.count]
      pq_column_order_map:
        note: "[cm.read-none] A struct inside a map is read by position (docs/findings.md#a-struct-inside-a-map-is-read-by-position)."
        wrong: [read_latest]
      pq_hybrid_calendar_except_int96:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_latest, read_old_date]
      pq_hybrid_calendar_int96:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_latest, read_old_date]
      pq_hybrid_calendar_micros:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_latest, read_old_date]
      pq_hybrid_calendar_millis:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_latest, read_old_date]
      pq_hybrid_calendar_only_int96:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_latest]
      pq_hybrid_calendar_spark_2:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_latest, read_old_date]
      pq_hybrid_calendar_spark_3_0:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_latest]
      pq_hybrid_nested:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_latest]
      pq_hybrid_rewritten:
        note: "[quirk.hybrid-calendar] Spark's hybrid calendar is ignored (docs/findings.md#sparks-hybrid-calendar-is-ignored)."
        wrong: [read_both_calendars, read_v0, read_v1, read_v2]
      pq_hybrid_untouched_date:
        note: "[partition.ntz] A partition value in October 1582 moves by ten days (docs/findings.md#a-partition-value-in-october-1582-moves-by-ten-days)."
        wrong: [read_latest]
      pq_hybrid_untouched_micros:
        note: "[partition.ntz] A partition value in October 1582 moves by ten days (docs/findings.md#a-partition-value-in-october-1582-moves-by-ten-days)."
        wrong: [read_latest]
      pq_hybrid_untouched_ntz:
        note: "[partition.ntz] A partition value in October 1582 moves by ten days (docs/findings.md#a-partition-value-in-october-1582-moves-by-ten-days)."
        wrong: [read_latest]
      pq_legacy_list_nulls:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_list_layouts_arrow_map:
        note: "[parquet.nested] A map's Parquet fields must be named `key` and `value` (docs/findings.md#a-maps-parquet-fields-must-be-named-key-and-value)."
        error: [read_latest]
      pq_list_layouts_legacy_lists:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_list_layouts_legacy_map:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_list_layouts_legacy_one_field:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_list_layouts_legacy_required:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_list_layouts_legacy_two_fields:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_legacy_list_in_struct:
        note: "[parquet.nested] Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls)."
        wrong: [read_latest]
      pq_old_lists_legacy_maps:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_legacy_mixed:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_legacy_one_field:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_legacy_three_lists:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_thrift_list_in_struct:
        note: "[parquet.nested] Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls)."
        wrong: [read_latest]
      pq_old_lists_thrift_maps:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_thrift_mixed:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_thrift_one_field:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_thrift_three_lists:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_unannotated_list_in_struct:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      pq_old_lists_unannotated_one_field:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
      proto_listed_not_active_variantType:
        supported: [read_latest]
      proto_malformed_no_reader_list:
        note: "[protocol.reader-list] A table of reader version 3 without `readerFeatures` is read."
        wrong: [read_latest]
      stats_finer_constant:
        unsupported: [read_decimal_above, read_decimal_below, read_int_above, read_int_below]
      stats_long_strings_prefix:
        note: "[stats.truncation] A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one)."
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
      stats_nan_double_ignore:
        note: "[stats.fields] A NaN row is lost where the bounds leave NaN out."
        wrong: [read_above]
      stats_nan_float_ignore:
        note: "[stats.fields] A NaN row is lost where the bounds leave NaN out."
        wrong: [read_above]
      stats_operands:
        unsupported: [read_beyond_int, read_negative]
      stats_string_edges_cut_short:
        note: "[stats.truncation] A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one)."
        wrong: [read_at_max]
      stats_under_cast:
        unsupported: [read_first_day]
      stats_zeros_double:
        note: "[stats.tight] The filter `v = 0` loses `-0.0`."
        wrong: [read_zero]
      stats_zeros_float:
        note: "[stats.tight] The filter `v = 0` loses `-0.0`."
        wrong: [read_zero]
      travel_no_such_version:
        note: "[log.versions] Travel to a version far ahead takes minutes to fail (docs/findings.md#travel-to-a-version-far-ahead-takes-minutes-to-fail)."
        timeout: [read_wraps_to_two]
      type_interval_day_time:
        note: "[interval.names] A schema with an interval is refused."
        error: [read_in_seconds, read_in_seconds.count, read_latest, read_latest.count]
      type_interval_far:
        note: "[interval.names] A schema with an interval is refused."
        error: [read_latest, read_latest.count]
      type_interval_nested:
        note: "[interval.names] A schema with an interval is refused."
        error: [read_latest, read_latest.count]
      type_interval_year_month:
        note: "[interval.names] A schema with an interval is refused."
        error: [read_in_months, read_latest, read_latest.count, read_not_null]
      type_udt_vector_id:
        note: "[udt.sql-type] A schema with a user-defined type is refused."
        error: [read_latest, read_latest.count, read_no_vector]
      type_udt_vector_name:
        note: "[udt.sql-type] A schema with a user-defined type is refused."
        error: [read_latest, read_latest.count, read_no_vector]
      type_udt_vector_none:
        note: "[udt.sql-type] A schema with a user-defined type is refused."
        error: [read_latest, read_latest.count, read_no_vector]
      type_void_field:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      type_void_json:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count, read_missing, read_only_void, read_only_void.count]
      type_void_parsed:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count, read_missing, read_only_void, read_only_void.count]
      type_void_unwritable_array:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      type_void_unwritable_map:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      type_void_unwritable_struct:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      variant_added:
        supported: [read_v0]
      variant_bounds:
        supported: [read_beside]
      variant_bounds_one_sided:
        supported: [read_beside]
      variant_preview_alone:
        unsupported: [read_latest]
      variant_shredded_preview_preview_type:
        unsupported: [read_latest]
      widen_date:
        note: "[widen.date] A filter fails on the statistics of a widened date (docs/findings.md#a-filter-fails-on-the-statistics-of-a-widened-date)."
        error: [read_midnight, read_morning]
      widen_float_bounds_shortest:
        note: "[widen.read] A float file's bounds are parsed as doubles after a widening, and rows are lost."
        wrong: [read_above_the_text, read_below_the_text]
      widen_partition_date:
        note: "[widen.read] Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused)."
        error: [read_latest, read_old_value]
      widen_unsupported_date_zoned:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_fewer_whole_digits:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_hidden_element:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_hidden_field_in_array:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_hidden_mid_list:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_hidden_struct_field:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_int_float:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_int_small_decimal:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_int_string:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_long_double:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_long_small_decimal:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_narrower:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      widen_unsupported_smaller_scale:
        note: "[widen.refuse] Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_latest]
      write_files_old_lists_legacy:
        note: "[parquet.nested] A two-level list is refused."
        error: [read_latest]
writers:
  kernel-java:
    unsupported: [alter+typeWidening, append+columnMapping, append+variantType, catalogManaged, clean_log,
      delete, icebergCompatV1, merge, merge_into, optimize, overwrite, restore, truncate,
      update, update_fields, vacuum]
    tables:
      all_features_at_once_id:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp). [ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [create, v2_checkpoint, v2_checkpoint.on_dat]
        unsupported: [v0_append, v1_delete, v2_alter, v3_append, v4_update]
      all_features_at_once_name:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp). [ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [create, v2_checkpoint, v2_checkpoint.on_dat]
        unsupported: [v0_append, v1_delete, v2_alter, v3_append, v4_update]
      all_features_one_by_one:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [v7_alter, v7_alter.on_dat]
        unsupported: [v3_alter, v3_alter.on_dat, v5_delete, v6_alter, v6_alter.on_dat, v8_alter, v9_append]
      all_writer_rules:
        unsupported: [create, v0_append, v0_append.on_dat]
      check_constraints:
        unsupported: [v2_alter, v2_alter.on_dat]
      ckpt_domains_classic:
        note: "[ckpt.excluded] A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain). [domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        wrong: [v1_checkpoint.on_dat]
        error: [v0_set_domains]
      ckpt_domains_json:
        note: "[ckpt.excluded] A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain). [domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        wrong: [v1_checkpoint.on_dat]
        error: [v0_set_domains]
      ckpt_domains_parquet_sidecars:
        note: "[ckpt.excluded] A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain). [domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        wrong: [v1_checkpoint.on_dat]
        error: [v0_set_domains]
      ckpt_domains_parts:
        note: "[ckpt.excluded] A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain). [domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        wrong: [v1_checkpoint.on_dat]
        error: [v0_set_domains]
      ckpt_mapping_classic_id:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_classic_name:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_json_id:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_json_name:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_parquet_sidecars_id:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_parquet_sidecars_name:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_parts_id:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      ckpt_mapping_parts_name:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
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
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      ckpt_partition_parsed_json_sidecars:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      ckpt_partition_parsed_parquet:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      ckpt_partition_parsed_parts:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      ckpt_struct_stats_new_column:
        unsupported: [v2_alter, v2_alter.on_dat]
      ckpt_widening_classic:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v2_alter]
      ckpt_widening_json_sidecars:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v2_alter]
      ckpt_widening_parquet:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v2_alter]
      ckpt_widening_parts:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v2_alter]
      ckpt_write_not_null_partition:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values). [schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat, v2_refuses_1, v2_refuses_1.on_dat]
        unsupported: [v1_delete]
      cm_crossed_partitions_checkpoint:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v2_checkpoint, v2_checkpoint.on_dat]
        unsupported: [v2_alter, v2_alter.on_dat]
      cm_crossed_partitions_commits:
        unsupported: [v2_alter, v2_alter.on_dat]
      cm_drop_and_add_again_id:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      cm_drop_and_add_again_name:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      cm_inert_metadata_none:
        supported: [v0_append, v0_append.on_dat]
      cm_inert_metadata_unset:
        supported: [v0_append, v0_append.on_dat]
      cm_nested_changes_id:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      cm_nested_changes_name:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      cm_nested_swap_checkpoint:
        unsupported: [v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      cm_nested_swap_commits:
        unsupported: [v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      cm_no_column_left_id:
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_no_column_left_name:
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_rename_id:
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_rename_name:
        unsupported: [v1_alter, v1_alter.on_dat]
      cm_reordered_id:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      cm_reordered_name:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      cm_switched_off:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      cm_switched_on:
        unsupported: [v2_alter, v2_alter.on_dat]
      column_mapping:
        unsupported: [v2_alter, v2_alter.on_dat]
      compact_other_actions:
        note: "[domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        error: [v0_set_domains]
        unsupported: [v1_alter, v1_alter.on_dat]
      crc_behind_false:
        note: "[domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        error: [v0_set_domains]
        unsupported: [v1_alter, v1_alter.on_dat]
      crc_behind_true:
        note: "[ckpt.excluded] A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain). [domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        error: [v0_set_domains]
        unsupported: [v1_alter, v1_alter.on_dat, v2_delete]
      crc_every_version_false:
        note: "[crc.size-histogram] Another writer's histogram of file sizes stops a checkpoint or a checksum (docs/findings.md#another-writers-histogram-of-file-sizes-stops-a-checkpoint-or-a-checksum)."
        error: [v2_checksum, v2_checksum.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat]
      crc_every_version_true:
        note: "[crc.size-histogram] Another writer's histogram of file sizes stops a checkpoint or a checksum (docs/findings.md#another-writers-histogram-of-file-sizes-stops-a-checkpoint-or-a-checksum)."
        error: [v2_checksum, v2_checksum.on_dat]
        unsupported: [v1_alter, v1_alter.on_dat]
      crc_with_features:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create]
        unsupported: [v0_append, v1_checksum, v1_checksum.on_dat, v1_delete, v1_set_domains]
      domain_replay:
        note: "[domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        error: [v0_set_domains]
      domain_text:
        note: "[domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        error: [v0_set_domains]
      dv_property_off_unset:
        unsupported: [v2_alter, v2_alter.on_dat]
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
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat, v3_append, v3_append.on_dat,
          v4_alter, v4_alter.on_dat]
      evolve_default_partition:
        unsupported: [create, v0_append, v0_append.on_dat]
      evolve_drop_not_null:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_filter_added_field:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_filter_added_timestamp:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_insert_first:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      evolve_many_rows:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_overwrite_types_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v2_overwrite]
      evolve_reorder_json:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      evolve_reorder_parsed:
        unsupported: [v2_alter, v2_alter.on_dat, v3_alter, v3_alter.on_dat]
      evolve_restored:
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_rewrite_old_files:
        unsupported: [v2_alter, v2_alter.on_dat]
      evolve_with_append_reversed:
        unsupported: [v1_append, v1_append.on_dat]
      evolve_with_append_usual:
        unsupported: [v1_append, v1_append.on_dat]
      feed_added_column:
        unsupported: [v2_alter, v2_alter.on_dat]
      feed_column_metadata_comment:
        unsupported: [v1_alter, v1_alter.on_dat]
      feed_column_metadata_default:
        unsupported: [v1_alter, v1_alter.on_dat, v2_append, v2_append.on_dat]
      feed_identity:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_in_commit_only:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_in_commit_switched_off:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat]
      feed_in_commit_timestamps:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [v1_alter, v1_alter.on_dat, v2_append, v2_append.on_dat]
        unsupported: [v3_delete]
      feed_mapped_id:
        unsupported: [v1_alter, v1_alter.on_dat]
      feed_mapped_name:
        unsupported: [v1_alter, v1_alter.on_dat]
      feed_time_ranges_in_commit:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_append,
          v2_append.on_dat, v3_append, v3_append.on_dat]
      generated_columns:
        unsupported: [create, v1_append, v1_append.on_dat]
      live_read_checkpoint_classic:
        unsupported: [v2_alter, v2_alter.on_dat, v3_append, v3_append.on_dat]
      live_read_checkpoint_parts:
        unsupported: [v2_alter, v2_alter.on_dat, v3_append, v3_append.on_dat]
      live_read_checkpoint_sidecars:
        unsupported: [v2_alter, v2_alter.on_dat, v3_append, v3_append.on_dat]
      live_read_restored_schema:
        unsupported: [v1_alter, v1_alter.on_dat]
      live_rival_clock:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat]
      live_rival_identity:
        unsupported: [create, v0_append, v0_append.on_dat]
      log_restore_schema:
        unsupported: [v1_alter, v1_alter.on_dat]
      op_rewrite_after_added_column:
        unsupported: [v1_alter, v1_alter.on_dat]
      pair_history_id_timestamps:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create]
        unsupported: [v0_append, v1_delete, v2_optimize, v3_update]
      pair_history_name_timestamps:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create]
        unsupported: [v0_append, v1_delete, v2_optimize, v3_update]
      pair_history_vectors_timestamps:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat]
        unsupported: [v1_delete, v2_optimize, v3_update]
      pair_shredded_variant_id:
        unsupported: [read_from_kernel-java]
      pair_shredded_variant_name:
        unsupported: [read_from_kernel-java]
      pair_shredded_variant_vectors:
        unsupported: [read_from_kernel-java]
      pair_types_variant_feed:
        unsupported: [read_from_kernel-java]
      pair_types_variant_id:
        unsupported: [read_from_kernel-java]
      pair_types_variant_name:
        unsupported: [read_from_kernel-java]
      pair_types_variant_vectors:
        unsupported: [read_from_kernel-java]
      pair_types_void_feed:
        unsupported: [create, v0_append, v0_append.on_dat]
      pair_types_void_id:
        unsupported: [create]
      pair_types_void_name:
        unsupported: [create]
      pair_types_void_vectors:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat]
        unsupported: [v1_delete]
      pair_vectors_added_column_id:
        unsupported: [v2_alter, v2_alter.on_dat]
      pair_vectors_added_column_none:
        note: "[crc.optional] Writing a checksum fails on a table with a deletion vector (docs/findings.md#writing-a-checksum-fails-on-a-table-with-a-deletion-vector)."
        error: [v3_append, v3_append.on_dat]
        unsupported: [v1_delete, v2_alter, v2_alter.on_dat]
      part_boolean_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_column_order_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_far_times_timestamp_ntz:
        note: "[partition.ntz] A partition value in October 1582 moves by ten days (docs/findings.md#a-partition-value-in-october-1582-moves-by-ten-days)."
        wrong: [read_from_kernel-java]
      part_interval_day_to_second:
        note: "[interval.names] A schema with an interval is refused."
        error: [create, v0_append, v0_append.on_dat]
      part_interval_hour_to_minute:
        note: "[interval.names] A schema with an interval is refused."
        error: [create, v0_append, v0_append.on_dat]
      part_interval_year:
        note: "[interval.names] A schema with an interval is refused."
        error: [create, v0_append, v0_append.on_dat]
      part_interval_year_to_month:
        note: "[interval.names] A schema with an interval is refused."
        error: [create, v0_append, v0_append.on_dat]
      part_mapped_types_id_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_mapped_types_name_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_not_null_json:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      part_not_null_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values). [schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat, v1_refuses_1, v1_refuses_1.on_dat]
      part_string_verbatim_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_binary_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_byte_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_date_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_decimal_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_double_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_float_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_int_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_long_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_ntz_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_short_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_string_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_timestamp_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_type_wide_decimal_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      part_write_empty:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_from_kernel-java]
      pq_hybrid_untouched_date:
        note: "[partition.ntz] A partition value in October 1582 moves by ten days (docs/findings.md#a-partition-value-in-october-1582-moves-by-ten-days)."
        wrong: [read_from_kernel-java]
      pq_hybrid_untouched_micros:
        note: "[partition.ntz] A partition value in October 1582 moves by ten days (docs/findings.md#a-partition-value-in-october-1582-moves-by-ten-days)."
        wrong: [read_from_kernel-java]
      pq_hybrid_untouched_ntz:
        note: "[partition.ntz] A partition value in October 1582 moves by ten days (docs/findings.md#a-partition-value-in-october-1582-moves-by-ten-days)."
        wrong: [read_from_kernel-java]
      pq_old_lists_hive_list_in_struct:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_maps:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_mixed:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_one_field:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_three_lists:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_list_in_struct:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_maps:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_mixed:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_one_field:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_three_lists:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_list_in_struct:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_maps:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_mixed:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_one_field:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_three_lists:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_list_in_struct:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_maps:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_mixed:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_one_field:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_three_lists:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_properties_in_checkpoint_gzip_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_uncompressed_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_zstd:
        unsupported: [create]
      proto_feature_dropped:
        unsupported: [v2_alter, v2_alter.on_dat]
      proto_listed_not_active_columnMapping:
        supported: [v0_append, v0_append.on_dat]
      proto_listed_not_active_variantType:
        supported: [v0_append, v0_append.on_dat]
      proto_protected_cleanup:
        unsupported: [v1_alter, v1_alter.on_dat]
      proto_protected_drop_mapping:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat, v4_alter, v4_alter.on_dat]
      proto_protected_drop_vectors:
        unsupported: [v2_alter, v2_alter.on_dat, v7_alter, v7_alter.on_dat]
      proto_upgrades:
        unsupported: [v1_alter, v1_alter.on_dat, v2_alter, v2_alter.on_dat]
      proto_v2_checkpoint_dropped:
        unsupported: [v1_alter, v1_alter.on_dat]
      proto_versions_r2_w5:
        supported: [v0_append, v0_append.on_dat]
      proto_versions_r2_w6:
        supported: [v0_append, v0_append.on_dat]
      proto_write_not_null_features:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      proto_write_restore_keeps_features:
        unsupported: [v1_alter, v1_alter.on_dat]
      proto_writer_features:
        unsupported: [create]
      rt_enabled_later:
        unsupported: [v1_alter, v1_alter.on_dat]
      rt_lookalike_columns:
        note: "[rt.column-names] It declines names for the materialized columns, which it chooses itself."
        error: [create]
        unsupported: [v1_delete]
      rt_not_enabled:
        unsupported: [v1_alter, v1_alter.on_dat]
      stats_log_files_parts:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      stats_log_files_sidecars:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      stats_past_32_columns_json:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      stats_past_32_columns_parsed:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      stats_skip_keeps_removes_extended_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v2_update]
      stats_skip_keeps_removes_minimal_parsed:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [v2_update]
      travel_after_cleanup_in_commit:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_append,
          v2_append.on_dat, v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
      travel_by_time_in_commit:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat, v2_append,
          v2_append.on_dat]
      travel_enabled_before_checkpoint:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [v1_alter, v1_alter.on_dat, v2_append, v2_append.on_dat, v3_append, v3_append.on_dat]
      travel_enabled_midway:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [v2_alter, v2_alter.on_dat, v3_append, v3_append.on_dat]
      travel_enabled_midway_clocks_agree:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [v2_alter, v2_alter.on_dat, v3_append, v3_append.on_dat]
      travel_many_versions:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat]
        unsupported: [v10_overwrite, v11_overwrite, v12_overwrite, v1_overwrite, v2_overwrite, v3_overwrite,
          v4_overwrite, v5_overwrite, v6_overwrite, v7_overwrite, v8_overwrite, v9_overwrite]
      travel_old_schema:
        unsupported: [v2_alter, v2_alter.on_dat]
      travel_other_log_files:
        note: "[crc.size-histogram] Another writer's histogram of file sizes stops a checkpoint or a checksum (docs/findings.md#another-writers-histogram-of-file-sizes-stops-a-checkpoint-or-a-checksum)."
        error: [v1_checksum.on_dat]
      type_interval_day_time:
        note: "[interval.names] A schema with an interval is refused."
        error: [create, v0_append, v0_append.on_dat]
      type_interval_far:
        note: "[interval.names] A schema with an interval is refused."
        error: [create, v0_append, v0_append.on_dat]
      type_interval_nested:
        note: "[interval.names] A schema with an interval is refused."
        error: [create, v0_append, v0_append.on_dat]
      type_interval_year_month:
        note: "[interval.names] A schema with an interval is refused."
        error: [create, v0_append, v0_append.on_dat]
      type_not_null:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      type_spaced_names:
        note: "[schema.field] It declines a space in a column's name unless column mapping is on."
        error: [create]
      type_udt_vector_id:
        unsupported: [create]
      type_udt_vector_name:
        unsupported: [create]
      type_udt_vector_none:
        note: "[udt.sql-type] A schema with a user-defined type is refused."
        error: [create, v0_append, v0_append.on_dat]
      type_void_changed:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat, v1_alter, v1_alter.on_dat]
      type_void_field:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat]
      type_void_json:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat]
      type_void_parsed:
        note: "[void.omit] `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [create, v0_append, v0_append.on_dat, v1_checkpoint, v1_checkpoint.on_dat]
      type_void_unwritable_array:
        unsupported: [v1_alter, v1_alter.on_dat]
      type_void_unwritable_map:
        unsupported: [v1_alter, v1_alter.on_dat]
      type_void_unwritable_struct:
        unsupported: [v1_alter, v1_alter.on_dat]
      variant_added:
        unsupported: [v1_alter, v1_alter.on_dat]
      variant_encodings:
        unsupported: [read_from_kernel-java]
      variant_feed:
        unsupported: [read_from_kernel-java]
      variant_in_collections_lists:
        unsupported: [read_from_kernel-java]
      variant_in_collections_map:
        unsupported: [read_from_kernel-java]
      variant_layout_reversed_annotated:
        unsupported: [read_from_kernel-java]
      variant_layout_reversed_plain:
        unsupported: [read_from_kernel-java]
      variant_layout_schema_annotated:
        unsupported: [read_from_kernel-java]
      variant_layout_schema_plain:
        unsupported: [read_from_kernel-java]
      variant_nested_array:
        unsupported: [read_from_kernel-java]
      variant_nested_map:
        unsupported: [read_from_kernel-java]
      variant_nested_struct:
        unsupported: [read_from_kernel-java]
      variant_preview_alone:
        unsupported: [read_from_kernel-java, v0_append, v0_append.on_dat]
      variant_preview_with_ratified:
        unsupported: [read_from_kernel-java]
      variant_required_in_struct:
        unsupported: [read_from_kernel-java]
      variant_shredded_array:
        unsupported: [read_from_kernel-java]
      variant_shredded_in_struct:
        unsupported: [read_from_kernel-java]
      variant_shredded_mapped_id:
        unsupported: [read_from_kernel-java, v1_alter, v1_alter.on_dat]
      variant_shredded_mapped_name:
        unsupported: [read_from_kernel-java, v1_alter, v1_alter.on_dat]
      variant_shredded_mixed_disabled:
        unsupported: [read_from_kernel-java]
      variant_shredded_mixed_enabled:
        unsupported: [read_from_kernel-java]
      variant_shredded_object_annotated:
        unsupported: [read_from_kernel-java]
      variant_shredded_object_plain:
        unsupported: [read_from_kernel-java]
      variant_shredded_preview_preview_type:
        unsupported: [read_from_kernel-java, v0_append, v0_append.on_dat]
      variant_shredded_preview_ratified_type:
        unsupported: [read_from_kernel-java]
      variant_shredded_scalar_boolean:
        unsupported: [read_from_kernel-java]
      variant_shredded_scalar_decimal:
        unsupported: [read_from_kernel-java]
      variant_shredded_scalar_long:
        unsupported: [read_from_kernel-java]
      variant_shredded_scalar_string:
        unsupported: [read_from_kernel-java]
      variant_values:
        unsupported: [read_from_kernel-java]
      variant_with_features_id:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [read_from_kernel-java]
      variant_with_features_name:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [read_from_kernel-java]
      variant_with_features_none:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
        unsupported: [read_from_kernel-java]
      wf_char_limits:
        note: "[char.length] A string that is too long for its `char` or `varchar` column is committed."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
      wf_check_added_and_dropped:
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat, v2_alter, v2_alter.on_dat, v3_alter,
          v3_alter.on_dat]
      wf_check_constraints:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_check_special_columns_name:
        unsupported: [create]
        supported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
      wf_check_special_columns_none:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_defaults:
        unsupported: [create, v0_append, v0_append.on_dat, v1_alter, v1_alter.on_dat, v2_alter,
          v2_alter.on_dat, v3_append, v3_append.on_dat]
      wf_generated:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_generated_partition:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_iceberg_limits:
        supported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
      wf_iceberg_no_vectors:
        unsupported: [create]
      wf_identity_down:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      wf_identity_explicit:
        unsupported: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      wf_identity_up:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      wf_invariant_legacy:
        unsupported: [v0_append, v0_append.on_dat]
      wf_invariant_listed:
        unsupported: [v0_append, v0_append.on_dat]
      wf_materialized_partitions_name:
        unsupported: [create]
      wf_materialized_partitions_none:
        unsupported: [create]
      wf_not_null:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat, v0_refuses_5, v0_refuses_5.on_dat]
        unsupported: [v0_refuses_4]
      widen_after_checkpoint:
        note: "[ckpt.partition-parsed] A checkpoint lacks the typed partition values (docs/findings.md#a-checkpoint-lacks-the-typed-partition-values)."
        wrong: [v0_checkpoint, v0_checkpoint.on_dat]
        unsupported: [v1_alter]
      widen_partition_date:
        note: "[widen.read] Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused)."
        error: [read_from_kernel-java]
      widen_preview_alone:
        unsupported: [v1_alter, v1_alter.on_dat, v3_alter, v3_alter.on_dat]
      widen_property_off:
        supported: [v2_alter, v2_alter.on_dat]
      write_alter_the_rest:
        unsupported: [create, v0_append, v0_append.on_dat, v1_alter, v1_alter.on_dat, v2_alter,
          v2_alter.on_dat, v3_alter, v3_alter.on_dat]
        supported: [v3_refuses_1, v3_refuses_1.on_dat]
      write_checksum_vectors:
        note: "[crc.optional] Writing a checksum fails on a table with a deletion vector (docs/findings.md#writing-a-checksum-fails-on-a-table-with-a-deletion-vector)."
        error: [v2_checksum, v2_checksum.on_dat, v3_checksum.on_dat]
      write_clock_behind:
        note: "[crc.ict] A checksum lacks the in-commit timestamp (docs/findings.md#a-checksum-lacks-the-in-commit-timestamp)."
        wrong: [create, v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      write_domains_lacking:
        note: "[ckpt.excluded] A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain). [domain.feature] It sets no domain on a table that lacks the feature. The protocol leaves this open."
        wrong: [v3_checkpoint, v3_checkpoint.on_dat]
        error: [v1_set_domains]
      write_domains_listed:
        note: "[ckpt.excluded] A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain)."
        wrong: [v3_checkpoint, v3_checkpoint.on_dat]
      write_input_missing_default:
        unsupported: [create, v1_append, v1_append.on_dat, v2_append, v2_append.on_dat, v2_refuses_1,
          v2_refuses_1.on_dat]
      write_input_missing_no_default:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v2_refuses_2, v2_refuses_2.on_dat]
        unsupported: [v1_append, v1_append.on_dat, v2_append, v2_append.on_dat, v2_refuses_1,
          v2_refuses_1.on_dat]
      write_input_narrower_decimal:
        unsupported: [v1_append, v1_append.on_dat]
      write_input_narrower_float:
        unsupported: [v1_append, v1_append.on_dat]
      write_input_narrower_whole:
        unsupported: [v1_append, v1_append.on_dat]
      write_input_nullable:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v2_refuses_3, v2_refuses_3.on_dat]
        unsupported: [v1_append, v1_append.on_dat, v2_refuses_1, v2_refuses_1.on_dat, v2_refuses_2,
          v2_refuses_2.on_dat]
      write_input_order_none:
        unsupported: [v1_append, v1_append.on_dat, v2_append, v2_append.on_dat]
      write_input_refused:
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat, v0_refuses_4, v0_refuses_4.on_dat, v0_refuses_5,
          v0_refuses_5.on_dat, v0_refuses_6, v0_refuses_6.on_dat]
      write_input_unfit:
        note: "[schema.array] A null is appended to an array or a map whose type has none."
        wrong: [v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat]
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat]
      write_merge_computed:
        unsupported: [create, v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      write_merge_partial_default:
        unsupported: [create, v0_append, v0_append.on_dat]
      write_merge_partial_generated:
        unsupported: [create, v0_append, v0_append.on_dat]
      write_merge_refusals:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      write_schema_columns:
        note: "[schema.field] A null in a `NOT NULL` column makes a file that cannot be read (docs/findings.md#a-null-in-a-not-null-column-makes-a-file-that-cannot-be-read)."
        wrong: [v2_refuses_1, v2_refuses_1.on_dat]
        unsupported: [v1_append, v1_append.on_dat, v1_refuses_1, v1_refuses_1.on_dat]
      write_schema_letter_case:
        unsupported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v1_append,
          v1_append.on_dat]
      write_schema_mapped_id:
        unsupported: [v1_alter, v1_alter.on_dat]
      write_schema_mapped_name:
        unsupported: [v1_alter, v1_alter.on_dat]
      write_schema_nested_array:
        unsupported: [v1_append, v1_append.on_dat]
      write_schema_nested_map:
        unsupported: [v1_append, v1_append.on_dat]
      write_schema_nested_struct:
        unsupported: [v1_append, v1_append.on_dat]
      write_schema_required_elements:
        unsupported: [v1_append, v1_append.on_dat]
      write_schema_the_rest:
        unsupported: [v1_append, v1_append.on_dat, v1_refuses_1, v1_refuses_1.on_dat, v2_append,
          v2_append.on_dat, v3_append, v3_append.on_dat]
      write_schema_widening:
        unsupported: [v1_append, v1_append.on_dat, v1_refuses_1, v1_refuses_1.on_dat]
      write_variant_default:
        unsupported: [create]
      write_variant_limits:
        unsupported: [read_from_kernel-java]
