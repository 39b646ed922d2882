# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  spark:
    unsupported: [catalogManaged]
    tables:
      ckpt_partition_empty_text_classic:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_nulls]
      ckpt_partition_empty_text_parquet_sidecars:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_nulls]
      ckpt_sidecar_encoded_name:
        note: "[path.uri] The paths of sidecars and deletion vectors are not decoded (docs/findings.md#the-paths-of-sidecars-and-deletion-vectors-are-not-decoded)."
        error: [read_latest, read_latest.count]
      ckpt_without_its_commit_false:
        note: "[ckpt.choose] A checkpoint is refused once the commit of its own version is gone."
        error: [read_latest, read_latest.count, snapshot_latest]
      cm_id_ignores_names:
        note: "[cm.read-id] In `id` mode a filter is pushed into Parquet by name (docs/findings.md#in-id-mode-a-filter-is-pushed-into-parquet-by-name)."
        wrong: [read_filtered]
      cm_inert_metadata_none:
        note: "[cm.read-none] Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off)."
        wrong: [read_filtered]
      cm_inert_metadata_reader_1:
        note: "[cm.read-none] Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off)."
        wrong: [read_filtered]
      cm_inert_metadata_unset:
        note: "[cm.read-none] Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off)."
        wrong: [read_filtered]
      cm_mode_without_protocol_reader_1:
        note: "[cm.gate] Column mapping is applied although the protocol does not support it."
        wrong: [read_latest]
      dv_corrupt_version:
        note: "[dv.file.version] A file of deletion vectors with an unknown version is read."
        wrong: [read_latest]
      info_free_form_list:
        note: "[commitinfo.free-form] `commitInfo` is parsed by Spark's types (docs/findings.md#commitinfo-is-parsed-by-sparks-types)."
        error: [read_latest, read_latest.count, snapshot_latest]
      info_free_form_other_types:
        note: "[commitinfo.free-form] `commitInfo` is parsed by Spark's types (docs/findings.md#commitinfo-is-parsed-by-sparks-types)."
        error: [read_latest, read_latest.count, snapshot_latest]
      log_add_without_path:
        note: "[add.required] A log with an `add` that has no path is read."
        wrong: [read_latest]
      log_invalid_metadata_other_format:
        note: "[meta.format] A table whose format is not Parquet is read."
        wrong: [read_latest]
      log_invalid_metadata_schema_not_struct:
        note: "[meta.schema-string] A schema that is not a struct causes a ClassCastException, not a refusal."
        crash: [read_latest]
      log_stray_log_files_unpadded:
        note: "[log.name] A file whose version is not padded is taken for a commit."
        wrong: [read_latest, read_latest.count, snapshot_latest]
      log_unknown_schema_key:
        note: "[log.unknown] An unknown key in the schema is refused."
        error: [read_latest, read_latest.count, snapshot_latest]
      part_empty_is_null_binary:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_boolean:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_missing, read_present]
      part_empty_is_null_date:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_missing, read_present]
      part_empty_is_null_decimal:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_missing, read_present]
      part_empty_is_null_double:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_missing, read_present]
      part_empty_is_null_int:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_missing, read_present]
      part_empty_is_null_ntz:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_missing, read_present]
      part_empty_is_null_string:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_timestamp:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [read_missing, read_present]
      part_null_in_checkpoint_empty_classic:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_latest, read_missing]
      part_null_in_checkpoint_empty_sidecar:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        wrong: [read_latest, read_missing]
      part_unparsable_value_boolean:
        note: "[partition.boolean] A partition value that is not a boolean is not refused."
        wrong: [read_latest]
      part_unparsable_value_date:
        note: "[partition.date] A partition value that is not a date is not refused."
        wrong: [read_latest]
      part_unparsable_value_overflow:
        note: "[partition.number] A partition value that is not a number of the column's type is not refused."
        wrong: [read_latest]
      part_unparsable_value_word:
        note: "[partition.number] A partition value that is not a number of the column's type is not refused."
        wrong: [read_latest]
      path_file_names_colon:
        note: "[path.uri] Hadoop's file system cannot open a file with a colon in its name."
        error: [read_latest]
      path_remove_spelt_otherwise:
        note: "[quirk.path-identity] A `remove` does not match another spelling of the same URI."
        wrong: [read_latest, read_latest.count]
      proto_future_writer:
        note: "[protocol.fields] A table with a later writer version cannot be read."
        error: [read_latest, read_latest.count, snapshot_latest]
      stats_dotted_name_json:
        note: "[schema.field] A filter on the column `a.b` is applied to the field `b` of `a` (docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a)."
        wrong: [read_column]
      stats_dotted_name_parsed:
        note: "[schema.field] A filter on the column `a.b` is applied to the field `b` of `a` (docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a)."
        wrong: [read_column]
      stats_long_strings_prefix:
        note: "[stats.truncation] A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one)."
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
      stats_nan_double_ignore:
        note: "[stats.fields] The filter `v > 100` loses a NaN row. The protocol does not say how NaN compares."
        wrong: [read_above]
      stats_nan_double_omit:
        note: "[stats.fields] The filter `v > 100` loses a NaN row. The protocol does not say how NaN compares."
        wrong: [read_above]
      stats_nan_double_text:
        note: "[stats.fields] The filter `v > 100` loses a NaN row. The protocol does not say how NaN compares."
        wrong: [read_above]
      stats_nan_float_ignore:
        note: "[stats.fields] The filter `v > 100` loses a NaN row. The protocol does not say how NaN compares."
        wrong: [read_above]
      stats_nan_float_omit:
        note: "[stats.fields] The filter `v > 100` loses a NaN row. The protocol does not say how NaN compares."
        wrong: [read_above]
      stats_nan_float_text:
        note: "[stats.fields] The filter `v > 100` loses a NaN row. The protocol does not say how NaN compares."
        wrong: [read_above]
      stats_string_edges_cut_short:
        note: "[stats.truncation] A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one)."
        wrong: [read_at_max]
      stats_zeros_double:
        note: "[stats.tight] The filter `v = 0` loses `-0.0`."
        wrong: [read_zero]
      stats_zeros_float:
        note: "[stats.tight] The filter `v = 0` loses `-0.0`."
        wrong: [read_zero]
      widen_float_bounds_shortest:
        note: "[widen.read] A float file's bounds are parsed as doubles after a widening, and rows are lost."
        wrong: [read_above_the_text, read_below_the_text]
writers:
  spark:
    unsupported: [catalogManaged, checksum, set_domains]
    tables:
      ckpt_hint_absent_classic_name:
        note: "[cleanup.delete] No commit is cleaned from a log that has no `_last_checkpoint`."
        wrong: [v1_clean_log.on_dat]
      ckpt_several_at_one_version_two_uuids_unchanged:
        note: "[cleanup.delete] No commit is cleaned from a log that has no `_last_checkpoint`."
        wrong: [v1_clean_log.on_dat]
      ckpt_widening_parquet:
        note: "[ckpt.partition-parsed] The classic checkpoint that a clean-up makes of a V2 one lacks the typed partition values."
        wrong: [v1_clean_log.on_dat]
      ckpt_write_not_null_partition:
        note: "[schema.field] A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended)."
        error: [v0_append, v0_append.on_dat]
      cm_two_level_lists_id:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      cm_two_level_lists_name:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      evolve_add_required_child_array:
        note: "[schema.field] Spark's SQL cannot spell `not null` for the elements of a new column."
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_required_child_map:
        note: "[schema.field] Spark's SQL cannot spell `not null` for the elements of a new column."
        unsupported: [v1_alter, v1_alter.on_dat]
      evolve_add_required_child_struct:
        note: "[schema.field] A struct with a `not null` field cannot be added. The protocol leaves this open."
        error: [v1_alter, v1_alter.on_dat]
      part_binary_zero_byte:
        note: "[partition.binary] A partition value with a zero byte cannot be written (docs/findings.md#a-partition-value-with-a-zero-byte-cannot-be-written)."
        error: [v0_append, v0_append.on_dat]
      part_feed_types:
        note: "[partition.null-empty] An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null)."
        error: [v2_delete.on_dat]
      part_hive_placeholder:
        note: "[partition.string] The partition `__HIVE_DEFAULT_PARTITION__` is merged with the null one (docs/findings.md#the-partition-__hive_default_partition__-is-merged-with-the-null-one)."
        wrong: [v0_append, v0_append.on_dat]
      pq_list_layouts_arrow_lists:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_list_layouts_arrow_map:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_list_layouts_legacy_lists:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_list_layouts_legacy_map:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_old_lists_hive_list_in_struct:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_old_lists_hive_three_lists:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_old_lists_legacy_list_in_struct:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_old_lists_legacy_three_lists:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_old_lists_thrift_list_in_struct:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_old_lists_thrift_three_lists:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_old_lists_unannotated_list_in_struct:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      pq_old_lists_unannotated_three_lists:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      stats_required_field_one_value:
        note: "[schema.field] A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended)."
        error: [v0_append, v0_append.on_dat]
      stats_struct_nulls:
        note: "[schema.field] A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended)."
        error: [v0_append, v0_append.on_dat]
      travel_other_log_files:
        note: "[crc.size-histogram] Another writer's histogram of file sizes stops a checkpoint or a checksum (docs/findings.md#another-writers-histogram-of-file-sizes-stops-a-checkpoint-or-a-checksum)."
        error: [v0_checkpoint.on_dat]
      type_not_null:
        note: "[schema.field] A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended)."
        error: [v0_append, v0_append.on_dat]
      type_required_in_null_element:
        note: "[schema.array] A `not null` within the elements of an array or a map is declined. The protocol leaves this open."
        error: [create]
      type_spaced_names:
        note: "[schema.field] A name with a space is declined without column mapping. The protocol leaves this open."
        error: [create]
      type_void_changed:
        note: "[void.change] `ALTER COLUMN` does not change a `void` to an array. The protocol leaves this open."
        error: [v1_alter, v1_alter.on_dat]
      wf_append_only_legacy:
        note: "[append-only] `RESTORE` removes data from an append-only table (docs/findings.md#restore-removes-data-from-an-append-only-table)."
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      wf_append_only_vectors:
        note: "[append-only] `RESTORE` removes data from an append-only table (docs/findings.md#restore-removes-data-from-an-append-only-table)."
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      wf_not_null:
        note: "[schema.field] A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended)."
        error: [v0_append, v0_append.on_dat]
      write_input_missing_default:
        note: "[partition.null-empty] Rows that lack a partition column are declined. The protocol leaves this open."
        error: [v2_append, v2_append.on_dat]
      write_input_missing_no_default:
        note: "[partition.null-empty] Rows that lack a partition column are declined. The protocol leaves this open."
        error: [v2_append, v2_append.on_dat]
      write_input_narrower_decimal:
        note: "[data.types] Rows of a narrower type than their column are declined. The protocol leaves this open."
        error: [v1_append, v1_append.on_dat]
      write_input_narrower_float:
        note: "[data.types] Rows of a narrower type than their column are declined. The protocol leaves this open."
        error: [v1_append, v1_append.on_dat]
      write_input_narrower_whole:
        note: "[data.types] Rows of a narrower type than their column are declined. The protocol leaves this open."
        error: [v1_append, v1_append.on_dat]
      write_input_unfit:
        note: "[schema.array] A null is appended to an array or a map that holds none (docs/findings.md#a-null-is-appended-to-an-array-or-a-map-that-holds-none)."
        wrong: [v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat]
      write_merge_deletes_twice:
        note: "[replay.files] A merge that deletes a row twice loses other rows (docs/findings.md#a-merge-that-deletes-a-row-twice-loses-other-rows)."
        wrong: [v1_merge, v1_merge.on_dat]
      write_schema_the_rest:
        note: "[data.types] Rows of a narrower type than their column are declined. The protocol leaves this open."
        error: [v3_append, v3_append.on_dat]
