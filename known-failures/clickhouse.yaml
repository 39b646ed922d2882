# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  clickhouse:
    unsupported: [catalogManaged, domains, row_tracking, snapshot, timestamp, txn, variantType,
      variantType-preview]
    tables:
      ckpt_write_not_null_partition:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      cm_crossed_names_id:
        note: A filter on a mapped column loses rows when its name is another's physical name (docs/findings.md#a-filter-on-a-mapped-column-loses-rows-when-its-name-is-anothers-physical-name).
        wrong: [read_large_b, read_no_c, read_small_a]
      cm_crossed_names_name:
        note: A filter on a mapped column loses rows when its name is another's physical name (docs/findings.md#a-filter-on-a-mapped-column-loses-rows-when-its-name-is-anothers-physical-name).
        wrong: [read_large_b, read_no_c, read_small_a]
      cm_deep_id_reversed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      cm_deep_id_schema:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      cm_deep_name_reversed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      cm_deep_name_schema:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      cm_drop_and_add_again_id:
        note: A filter on a mapped column loses rows when its name is another's physical name (docs/findings.md#a-filter-on-a-mapped-column-loses-rows-when-its-name-is-anothers-physical-name).
        wrong: [read_nulls]
      cm_drop_and_add_again_id_other_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_dropped, read_latest, read_nulls]
      cm_drop_and_add_again_name:
        note: A filter on a mapped column loses rows when its name is another's physical name (docs/findings.md#a-filter-on-a-mapped-column-loses-rows-when-its-name-is-anothers-physical-name).
        wrong: [read_nulls]
      cm_id_file_without_ids:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_latest]
      cm_id_ignores_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_filtered, read_latest]
      cm_id_not_found:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_latest]
      cm_inert_metadata_none:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [read_filtered, read_latest]
      cm_inert_metadata_reader_1:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [read_filtered, read_latest]
      cm_inert_metadata_unset:
        note: Physical names are used while column mapping is off (docs/findings.md#physical-names-are-used-while-column-mapping-is-off).
        wrong: [read_filtered, read_latest]
      cm_nested_id:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_by_inner_field, read_latest]
      cm_nested_id_legacy_lists:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_by_inner_field, read_latest]
      cm_nested_id_other_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_by_inner_field, read_latest]
      cm_nested_name:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_by_inner_field, read_latest]
      cm_nested_name_legacy_lists:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_by_inner_field, read_latest]
      cm_nested_name_wrong_ids:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_by_inner_field, read_latest]
      cm_switched_on:
        note: A filter on a mapped column loses rows when its name is another's physical name (docs/findings.md#a-filter-on-a-mapped-column-loses-rows-when-its-name-is-anothers-physical-name).
        wrong: [read_new_column]
      cm_two_level_lists_id:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      cm_two_level_lists_name:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      dv_nested_rows:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      evolve_add_each_type_nested:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      evolve_add_field_element:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      evolve_add_field_value:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      evolve_add_required_child_array:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      evolve_add_required_child_map:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      evolve_add_required_child_struct:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      evolve_filter_added_field:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest, read_missing, read_struct_present]
      feed_column_metadata_comment:
        note: The feed is refused when only a column's metadata changes (docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes).
        error: [across_cdf]
      feed_column_metadata_default:
        note: The feed is refused when only a column's metadata changes (docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes).
        error: [across_cdf]
      feed_identity:
        note: The feed is refused when only a column's metadata changes (docs/findings.md#the-feed-is-refused-when-only-a-columns-metadata-changes).
        error: [across_cdf]
      feed_mapped_id_other_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [after_the_rename_cdf, read_latest]
      feed_minimal_removes:
        note: A `remove` without partition values gives nulls in the feed (docs/findings.md#a-remove-without-partition-values-gives-nulls-in-the-feed).
        wrong: [the_delete_cdf]
      log_no_start:
        note: A log without its first commit is read (docs/findings.md#a-log-without-its-first-commit-is-read).
        wrong: [read_latest]
      op_rewrite_keeps_values_delete:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_copied, read_latest]
      op_rewrite_keeps_values_merge:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_copied, read_latest]
      op_rewrite_keeps_values_update:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_copied, read_latest]
      pair_history_id_feed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pair_history_id_timestamps:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pair_history_id_tracking:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pair_history_name_feed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pair_history_name_timestamps:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pair_history_name_tracking:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pair_history_vectors_feed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pair_history_vectors_timestamps:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pair_history_vectors_tracking:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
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
      part_empty_is_null_binary:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing, read_present]
      part_empty_is_null_string:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing, read_present]
      part_null_in_checkpoint_empty_classic:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing]
      part_null_in_checkpoint_empty_sidecar:
        note: An empty partition value is not null (docs/findings.md#an-empty-partition-value-is-not-null).
        wrong: [read_latest, read_missing]
      part_type_binary_json:
        note: A filter on a binary column fails (docs/findings.md#a-filter-on-a-binary-column-fails).
        error: [read_above, read_equal, read_up_to]
      part_type_binary_parsed:
        note: A filter on a binary column fails (docs/findings.md#a-filter-on-a-binary-column-fails).
        error: [read_above, read_equal, read_up_to]
      path_any_name:
        note: A data file named `*.gz` is unzipped (docs/findings.md#a-data-file-named-gz-is-unzipped).
        error: [read_latest]
      pq_legacy_list_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pq_list_layouts_arrow_map:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pq_list_layouts_legacy_map:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pq_old_lists_hive_mixed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pq_old_lists_legacy_mixed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pq_old_lists_thrift_mixed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pq_old_lists_unannotated_mixed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      pq_pages_v1_dictionary:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_across_pages, read_latest]
      pq_pages_v1_direct:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_across_pages, read_latest]
      pq_pages_v2_dictionary:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_across_pages, read_latest]
      pq_pages_v2_direct:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_across_pages, read_latest]
      proto_listed_not_active_variantType:
        supported: [read_latest, read_latest.count]
      stats_dotted_name_json:
        note: A column `a.b` beside a struct `a` cannot be read (docs/findings.md#a-column-ab-beside-a-struct-a-cannot-be-read).
        error: [read_column, read_field, read_latest]
      stats_dotted_name_parsed:
        note: A column `a.b` beside a struct `a` cannot be read (docs/findings.md#a-column-ab-beside-a-struct-a-cannot-be-read).
        error: [read_column, read_field, read_latest]
      stats_long_strings_prefix:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
      stats_nested_name_json:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_child, read_latest, read_missing]
      stats_nested_name_parsed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_child, read_latest, read_missing]
      stats_nested_none_json:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_child, read_latest, read_missing]
      stats_nested_none_parsed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_child, read_latest, read_missing]
      stats_required_field_one_value:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      stats_string_edges_cut_short:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_at_max]
      stats_struct_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_field_missing, read_latest, read_missing, read_present, read_required_missing]
      stats_unbounded_types:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_array_missing, read_array_present, read_latest, read_map_present]
      type_array_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_later_rows, read_latest]
      type_binary:
        note: A filter on a binary column fails (docs/findings.md#a-filter-on-a-binary-column-fails).
        error: [read_high]
      type_char:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      type_deep_nesting:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_last, read_latest]
      type_map_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_later_rows, read_latest]
      type_not_null:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      type_required_in_null_element:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      type_struct_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_inner_missing, read_latest]
      type_void_changed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest, read_missing]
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
      variant_added:
        supported: [read_v0, read_v0.count]
      wf_iceberg_nested_ids_id:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      wf_iceberg_nested_ids_name:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      wf_not_null:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      widen_nested_element:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      widen_nested_element_value:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      widen_nested_field:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      widen_nested_field_in_array:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      widen_nested_key:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      widen_nested_value:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      widen_partition_date:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value]
      widen_partition_decimal:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value]
      widen_partition_int_decimal:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value]
      widen_unsupported_date_zoned:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_fewer_whole_digits:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_hidden_element:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_before, read_latest]
      widen_unsupported_hidden_field_in_array:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_before, read_latest]
      widen_unsupported_hidden_mid_list:
        note: Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read).
        wrong: [read_latest]
      widen_unsupported_hidden_struct_field:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Unsupported type changes are read (docs/findings.md#unsupported-type-changes-are-read)."
        wrong: [read_before, read_latest]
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
      write_files_old_lists_hive:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      write_files_old_lists_legacy:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      write_schema_letter_case:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      write_schema_nested_array:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      write_schema_nested_map:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      write_schema_nested_struct:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      write_update_nested_name:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
      write_update_nested_none:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_latest]
readers_on_s3:
  clickhouse:
    unsupported: []
    tables:
      log_data_file_lost_empty:
        note: "On S3, an empty data file is skipped (docs/findings.md#on-s3-an-empty-data-file-is-skipped). It takes an empty object for a data file with no rows, and returns the rest of the table."
        wrong: [read_latest]
writers:
  clickhouse:
    unsupported: [alter, catalogManaged, changeDataFeed+checkConstraints, checkpoint, checkpointProtection,
      checksum, clean_log, clustering, columnMapping, create+deletionVectors,
      create+domainMetadata, create+timestampNtz, create+typeWidening, delete, merge,
      mergeSchema, merge_into, optimize, overwrite, restore, set_domains, truncate, txn_append,
      update, update_fields, vacuum, variantType, variantType-preview]
    tables:
      all_primitive_types:
        unsupported: [create]
      all_writer_rules:
        unsupported: [create, v0_append, v0_append.on_dat]
      basic_partitioned:
        unsupported: [create]
      ckpt_empty_table_classic:
        unsupported: [create]
      ckpt_empty_table_json:
        unsupported: [create]
      ckpt_empty_table_parquet_sidecars:
        unsupported: [create]
      ckpt_empty_table_parts:
        unsupported: [create]
      ckpt_partition_empty_text_classic:
        unsupported: [create]
      ckpt_partition_empty_text_parquet_sidecars:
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
        unsupported: [create]
      ckpt_partition_types_json:
        unsupported: [create]
      ckpt_partition_types_json_sidecars:
        unsupported: [create]
      ckpt_partition_types_parquet_sidecars:
        unsupported: [create]
      ckpt_partition_types_parts:
        unsupported: [create]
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
        unsupported: [create]
      ckpt_struct_stats_types_int96:
        unsupported: [create]
      ckpt_struct_stats_types_micros:
        unsupported: [create]
      ckpt_v1_under_v2_feature:
        unsupported: [create]
      ckpt_write_cleanup:
        unsupported: [create]
      ckpt_write_not_null_partition:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0)."
        wrong: [v0_append, v0_append.on_dat, v2_refuses_1, v2_refuses_1.on_dat]
        unsupported: [create]
      cm_crossed_partitions_checkpoint:
        unsupported: [create]
      cm_crossed_partitions_commits:
        unsupported: [create]
      cm_inert_metadata_reader_1:
        error: [v0_append.on_dat]
      cm_inert_metadata_unset:
        supported: [create, v0_append]
      cm_nested_swap_checkpoint:
        unsupported: [create]
      cm_nested_swap_commits:
        unsupported: [create]
      cm_switched_on:
        unsupported: [create]
      dv_nested_rows:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
      evolve_add_column_json:
        unsupported: [create]
      evolve_add_column_parsed:
        unsupported: [create]
      evolve_add_field_element:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
        unsupported: [create]
      evolve_add_field_key:
        unsupported: [create]
      evolve_add_field_lists:
        unsupported: [create]
      evolve_add_field_value:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
        unsupported: [create]
      evolve_add_required_child_array:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse]
      evolve_add_required_child_map:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse]
      evolve_add_required_child_struct:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse]
      evolve_after_checkpoint:
        unsupported: [create]
      evolve_default_not_read:
        unsupported: [v3_append, v3_append.on_dat]
      evolve_default_partition:
        unsupported: [create, v0_append, v0_append.on_dat]
      evolve_filter_added_field:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      evolve_insert_first:
        unsupported: [create]
      evolve_overwrite_partitioning_other:
        unsupported: [create]
      evolve_overwrite_partitioning_removed:
        unsupported: [create]
      evolve_overwrite_types_json:
        unsupported: [create]
      evolve_overwrite_types_parsed:
        unsupported: [create]
      evolve_reorder_json:
        unsupported: [create]
      evolve_reorder_parsed:
        unsupported: [create]
      evolve_with_append_reversed:
        unsupported: [create]
      evolve_with_append_usual:
        unsupported: [create]
      feed_in_commit_only:
        unsupported: [create]
      feed_in_commit_switched_off:
        unsupported: [create]
      feed_time_ranges_in_commit:
        unsupported: [create]
      generated_columns:
        supported: [v1_refuses_1, v1_refuses_1.on_dat]
      live_fault_after_commit:
        unsupported: [create]
      live_fault_checkpoint_v2:
        unsupported: [create]
      live_fault_kill:
        unsupported: [create]
      live_fault_lost_reply_partitions:
        unsupported: [create]
      live_fault_old_checkpoint:
        unsupported: [create]
      live_fault_outage:
        unsupported: [create]
      live_race_append_partitions:
        unsupported: [create]
      live_race_constraint_partitions:
        unsupported: [create]
      live_race_delete_partitions:
        unsupported: [create]
      live_race_idempotent_partitions:
        unsupported: [create]
      live_race_merge_partitions:
        unsupported: [create]
      live_race_optimize_partitions:
        unsupported: [create]
      live_race_overwrite_partitions:
        unsupported: [create]
      live_race_protocol_partitions:
        unsupported: [create]
      live_race_schema_partitions:
        unsupported: [create]
      live_race_update_partitions:
        unsupported: [create]
      live_read_checkpoint_classic:
        unsupported: [v3_append, v3_append.on_dat]
      live_read_checkpoint_parts:
        unsupported: [v3_append, v3_append.on_dat]
      live_read_checkpoint_sidecars:
        unsupported: [v3_append, v3_append.on_dat]
      live_rival_checkpoint_due:
        unsupported: [create]
      live_rival_clock:
        unsupported: [create]
      live_rival_partitions:
        unsupported: [create]
      live_rival_switches:
        unsupported: [create]
      live_rival_whole_file:
        unsupported: [create]
      log_empty_table_partitioned_created:
        unsupported: [create]
      log_empty_table_partitioned_emptied:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v1_append, v1_append.on_dat]
        unsupported: [create]
      log_empty_table_plain_created:
        unsupported: [create]
      log_empty_table_plain_emptied:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v1_append, v1_append.on_dat]
        unsupported: [create]
      log_line_order_rewrite:
        unsupported: [create]
      log_metadata_replaced_no_partitions:
        unsupported: [create]
      log_metadata_replaced_other_partitions:
        unsupported: [create]
      log_minimal_remove:
        unsupported: [create]
      log_optimize:
        unsupported: [create]
      multi_partitioned:
        unsupported: [create]
      multi_partitioned_2:
        unsupported: [create]
      nested_types:
        unsupported: [create]
      no_replay:
        unsupported: [create]
      no_stats:
        unsupported: [create]
      op_delete_nulls_false:
        unsupported: [create]
      op_delete_partitions:
        unsupported: [create]
      op_escaped_partitions:
        unsupported: [create]
      op_merge_across_partitions:
        unsupported: [create]
      op_merge_past_a_batch_20000:
        unsupported: [create]
      op_merge_past_a_batch_8192:
        unsupported: [create]
      op_merge_past_a_batch_8193:
        unsupported: [create]
      op_overwrite_all:
        unsupported: [create]
      op_overwrite_where_by_partition:
        unsupported: [create]
      op_past_a_batch_false:
        unsupported: [create]
      op_rewrite_keeps_values_delete:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      op_rewrite_keeps_values_merge:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      op_rewrite_keeps_values_update:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      op_update_old_values_false:
        unsupported: [create]
      op_update_partition_column:
        unsupported: [create]
      pair_history_vectors_feed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
      pair_history_vectors_timestamps:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
      pair_history_vectors_tracking:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_void_vectors:
        unsupported: [v0_append, v0_append.on_dat]
      pair_widening_tracking:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      pair_widening_vectors:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      part_binary_zero_byte:
        unsupported: [create]
      part_boolean_json:
        unsupported: [create]
      part_boolean_parsed:
        unsupported: [create]
      part_char:
        unsupported: [create]
      part_column_name_capitals:
        unsupported: [create]
      part_column_name_dot:
        unsupported: [create]
      part_column_name_percent:
        unsupported: [create]
      part_column_name_underscore:
        unsupported: [create]
      part_column_name_unicode:
        unsupported: [create]
      part_column_order_json:
        unsupported: [create]
      part_column_order_parsed:
        unsupported: [create]
      part_empty_is_null_binary:
        unsupported: [create]
      part_empty_is_null_boolean:
        unsupported: [create]
      part_empty_is_null_date:
        unsupported: [create]
      part_empty_is_null_decimal:
        unsupported: [create]
      part_empty_is_null_double:
        unsupported: [create]
      part_empty_is_null_int:
        unsupported: [create]
      part_empty_is_null_string:
        unsupported: [create]
      part_empty_is_null_timestamp:
        unsupported: [create]
      part_escaped_folder_control:
        unsupported: [create]
      part_escaped_folder_glob:
        unsupported: [create]
      part_escaped_folder_percent:
        unsupported: [create]
      part_escaped_folder_quotes:
        unsupported: [create]
      part_escaped_folder_slash:
        unsupported: [create]
      part_escaped_folder_space:
        unsupported: [create]
      part_escaped_folder_unicode:
        unsupported: [create]
      part_escaped_folder_url:
        unsupported: [create]
      part_far_times_timestamp:
        unsupported: [create]
      part_float_specials_double:
        unsupported: [create]
      part_float_specials_float:
        unsupported: [create]
      part_hive_placeholder:
        unsupported: [create]
      part_interval_day_to_second:
        unsupported: [create]
      part_interval_hour_to_minute:
        unsupported: [create]
      part_interval_year:
        unsupported: [create]
      part_interval_year_to_month:
        unsupported: [create]
      part_many_rows:
        unsupported: [create]
      part_no_files_created:
        unsupported: [create]
      part_no_files_emptied:
        unsupported: [create]
      part_not_null_json:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      part_not_null_parsed:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
        unsupported: [create]
      part_null_in_checkpoint_empty_classic:
        unsupported: [create]
      part_null_in_checkpoint_empty_sidecar:
        unsupported: [create]
      part_null_in_checkpoint_json_classic:
        unsupported: [create]
      part_null_in_checkpoint_json_sidecar:
        unsupported: [create]
      part_null_lookalikes:
        unsupported: [create]
      part_pruning:
        unsupported: [create]
      part_row_moves:
        unsupported: [create]
      part_stored_in_file:
        unsupported: [create]
      part_string_verbatim_json:
        unsupported: [create]
      part_string_verbatim_parsed:
        unsupported: [create]
      part_timestamp_zoneless:
        unsupported: [create]
      part_type_binary_json:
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
      part_type_short_json:
        unsupported: [create]
      part_type_short_parsed:
        unsupported: [create]
      part_type_string_json:
        unsupported: [create]
      part_type_string_parsed:
        unsupported: [create]
      part_type_timestamp_json:
        unsupported: [create]
      part_type_timestamp_parsed:
        unsupported: [create]
      part_type_wide_decimal_json:
        unsupported: [create]
      part_type_wide_decimal_parsed:
        unsupported: [create]
      part_values_from_log_misleading:
        unsupported: [create]
      part_values_from_log_random_prefix:
        unsupported: [create]
      part_write_empty:
        unsupported: [create]
      part_write_null:
        unsupported: [create]
      part_write_punctuation:
        unsupported: [create]
      part_write_rewrite_missing:
        unsupported: [create]
      part_write_rewrite_percent:
        unsupported: [create]
      part_write_rewrite_space:
        unsupported: [create]
      part_write_rewrite_timestamp:
        unsupported: [create]
      part_write_rewrite_unicode:
        unsupported: [create]
      part_write_types_binary:
        unsupported: [create]
      part_write_types_date:
        unsupported: [create]
      part_write_types_decimal:
        unsupported: [create]
      part_write_types_double:
        unsupported: [create]
      part_write_types_fraction:
        unsupported: [create]
      part_write_types_timestamp:
        unsupported: [create]
      partitioned_with_null:
        unsupported: [create]
      path_absolute_encoded_checkpoint:
        unsupported: [create]
      path_absolute_encoded_commits:
        unsupported: [create]
      path_absolute_plain_checkpoint:
        unsupported: [create]
      path_absolute_plain_commits:
        unsupported: [create]
      path_encoded_everywhere_checksum:
        unsupported: [create]
      path_encoded_everywhere_classic:
        unsupported: [create]
      path_encoded_everywhere_compaction:
        unsupported: [create]
      path_encoded_everywhere_sidecars:
        unsupported: [create]
      path_encodings_everything:
        unsupported: [create]
      path_encodings_unicode:
        unsupported: [create]
      path_folders_mean_nothing_flat:
        unsupported: [create]
      path_folders_mean_nothing_misleading:
        unsupported: [create]
      path_folders_mean_nothing_random_prefix:
        unsupported: [create]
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
      pq_column_order_array:
        unsupported: [create]
      pq_column_order_map:
        unsupported: [create]
      pq_decimal_storage_12:
        unsupported: [create]
      pq_decimal_storage_18:
        unsupported: [create]
      pq_decimal_storage_2:
        unsupported: [create]
      pq_decimal_storage_25:
        unsupported: [create]
      pq_decimal_storage_9:
        unsupported: [create]
      pq_hybrid_nested:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      pq_hybrid_untouched_date:
        unsupported: [create]
      pq_hybrid_untouched_micros:
        unsupported: [create]
      pq_int96_far_nested:
        unsupported: [create]
      pq_int96_nested_array:
        unsupported: [create]
      pq_int96_nested_map:
        unsupported: [create]
      pq_legacy_list_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      pq_list_layouts_arrow_lists:
        unsupported: [create]
      pq_list_layouts_arrow_map:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
        unsupported: [create]
      pq_list_layouts_arrow_one_field:
        unsupported: [create]
      pq_list_layouts_arrow_optional:
        unsupported: [create]
      pq_list_layouts_arrow_required:
        unsupported: [create]
      pq_list_layouts_arrow_two_fields:
        unsupported: [create]
      pq_list_layouts_legacy_lists:
        unsupported: [create]
      pq_list_layouts_legacy_map:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
        unsupported: [create]
      pq_list_layouts_legacy_one_field:
        unsupported: [create]
      pq_list_layouts_legacy_optional:
        unsupported: [create]
      pq_list_layouts_legacy_required:
        unsupported: [create]
      pq_list_layouts_legacy_two_fields:
        unsupported: [create]
      pq_many_nested_rows:
        unsupported: [create]
      pq_old_lists_hive_list_in_struct:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_maps:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_mixed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0)."
        wrong: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_hive_one_field:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_three_lists:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_list_in_struct:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_maps:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_mixed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0)."
        wrong: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_legacy_one_field:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_three_lists:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_list_in_struct:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_maps:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_mixed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0)."
        wrong: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_thrift_one_field:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_three_lists:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_list_in_struct:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_maps:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_mixed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0)."
        wrong: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      pq_old_lists_unannotated_one_field:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_three_lists:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      pq_pages_v1_dictionary:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      pq_pages_v1_direct:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      pq_pages_v2_dictionary:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      pq_pages_v2_direct:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      pq_properties_in_checkpoint_gzip_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_uncompressed_v2:
        unsupported: [create]
      pq_properties_in_checkpoint_zstd:
        unsupported: [create]
      pq_timestamp_units_int96:
        unsupported: [create]
      pq_timestamp_units_millis:
        unsupported: [create]
      proto_listed_not_active_columnMapping:
        supported: [read_from_clickhouse, v0_append, v0_append.on_dat]
      proto_listed_not_active_v2Checkpoint:
        unsupported: [create]
      proto_listed_not_active_vacuumProtocolCheck:
        unsupported: [create]
      proto_listed_not_active_variantType:
        supported: [read_from_clickhouse, v0_append, v0_append.on_dat]
      proto_protected_cleanup:
        unsupported: [create]
      proto_v2_checkpoint_dropped:
        unsupported: [create]
      proto_versions_r1_w4:
        supported: [create, v0_append]
      proto_versions_r2_w5:
        supported: [create, v0_append]
      proto_versions_r2_w6:
        supported: [create, v0_append]
      proto_write_not_null_features:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
      reference_table_2:
        unsupported: [create]
      stats_as_struct:
        unsupported: [create]
      stats_columns_changed_json:
        unsupported: [create]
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
        note: A column `a.b` beside a struct `a` cannot be read (docs/findings.md#a-column-ab-beside-a-struct-a-cannot-be-read).
        error: [v0_append, v0_append.on_dat]
        unsupported: [create]
      stats_dotted_name_parsed:
        note: A column `a.b` beside a struct `a` cannot be read (docs/findings.md#a-column-ab-beside-a-struct-a-cannot-be-read).
        error: [v0_append, v0_append.on_dat]
        unsupported: [create]
      stats_indexed_columns_listed:
        unsupported: [create]
      stats_indexed_columns_mid_struct:
        unsupported: [create]
      stats_indexed_columns_zero:
        unsupported: [create]
      stats_log_files_compacted:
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
      stats_nested_none_json:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      stats_nested_none_parsed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      stats_null_counts_json:
        unsupported: [create]
      stats_null_counts_parsed:
        unsupported: [create]
      stats_past_32_columns_json:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      stats_past_32_columns_parsed:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
        unsupported: [create]
      stats_required_field_one_value:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
      stats_skip_keeps_removes_extended_json:
        unsupported: [create]
      stats_skip_keeps_removes_extended_parsed:
        unsupported: [create]
      stats_skip_keeps_removes_minimal_json:
        unsupported: [create]
      stats_skip_keeps_removes_minimal_parsed:
        unsupported: [create]
      stats_struct_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
      stats_timestamp_floored_timestamp_json:
        unsupported: [create]
      stats_timestamp_floored_timestamp_parsed:
        unsupported: [create]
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
      stats_unbounded_types:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      stats_write_largest_decimal:
        unsupported: [create]
      travel_after_cleanup_file:
        unsupported: [create]
      travel_after_cleanup_in_commit:
        unsupported: [create]
      travel_by_time_file:
        unsupported: [create]
      travel_by_time_in_commit:
        unsupported: [create]
      travel_many_versions:
        unsupported: [create]
      type_array_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_binary:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_char:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_column_metadata:
        unsupported: [create]
      type_deep_nesting:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_interval_day_time:
        unsupported: [create]
      type_interval_far:
        unsupported: [create]
      type_interval_nested:
        unsupported: [create]
      type_interval_year_month:
        unsupported: [create]
      type_long_values:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_lookalike_structs:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_map_keys_array:
        unsupported: [create]
      type_map_keys_binary:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_map_keys_date:
        unsupported: [create]
      type_map_keys_decimal:
        unsupported: [create]
      type_map_keys_long:
        unsupported: [create]
      type_map_keys_struct:
        unsupported: [create]
      type_map_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_map_of_dates_no_rows:
        unsupported: [create]
      type_not_null:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0)."
        wrong: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
        unsupported: [create]
      type_primitives_nested:
        note: Binary columns are written as Parquet strings (docs/findings.md#binary-columns-are-written-as-parquet-strings).
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_required_in_null_element:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_spaced_names:
        error: [create]
      type_struct_nulls:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
      type_udt_vector_none:
        unsupported: [create]
      type_void_changed:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). `void` columns are refused (docs/findings.md#void-columns-are-refused)."
        wrong: [read_from_clickhouse]
        error: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_void_field:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_void_json:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [v0_append, v0_append.on_dat]
        unsupported: [create]
      type_void_parsed:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [v0_append, v0_append.on_dat]
        unsupported: [create]
      wf_append_only_legacy:
        unsupported: [create]
      wf_char_limits:
        unsupported: [create]
      wf_check_added_and_dropped:
        unsupported: [v4_append, v4_append.on_dat]
      wf_check_constraints:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_check_special_columns_name:
        supported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
      wf_check_special_columns_none:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_defaults:
        unsupported: [create, v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      wf_generated:
        supported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v1_refuses_1,
          v1_refuses_1.on_dat]
      wf_generated_partition:
        supported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat]
      wf_identity_down:
        supported: [v0_refuses_1, v0_refuses_1.on_dat]
      wf_identity_up:
        supported: [v0_refuses_1, v0_refuses_1.on_dat]
      wf_invariant_legacy:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_invariant_listed:
        unsupported: [create, v0_append, v0_append.on_dat]
      wf_materialized_partitions_none:
        note: An append ignores `materializePartitionColumns` (docs/findings.md#an-append-ignores-materializepartitioncolumns).
        wrong: [v2_append, v2_append.on_dat]
        unsupported: [create]
      wf_not_null:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null). Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0)."
        wrong: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v0_refuses_5, v0_refuses_5.on_dat]
        unsupported: [create]
      widen_nested_element:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      widen_nested_element_value:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      widen_nested_field:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      widen_nested_field_in_array:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      widen_nested_key:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      widen_nested_value:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [read_from_clickhouse, v0_append, v0_append.on_dat]
      widen_partition_date:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_from_clickhouse]
      widen_partition_decimal:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_from_clickhouse]
      widen_partition_int_decimal:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_from_clickhouse]
      widen_preview_alone:
        unsupported: [create]
      with_checkpoint:
        unsupported: [create]
      write_alter_the_rest:
        supported: [v3_refuses_1, v3_refuses_1.on_dat]
      write_append_only:
        unsupported: [create]
      write_checksum_rewritten:
        unsupported: [create]
      write_cleanup_expired_with_checkpoint:
        unsupported: [create]
      write_cleanup_expired_without_checkpoint:
        unsupported: [create]
      write_cleanup_switched_off:
        unsupported: [create]
      write_clock_behind:
        unsupported: [create]
      write_files_old_lists_hive:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
        unsupported: [create]
      write_files_old_lists_legacy:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
        unsupported: [create]
      write_files_skipped_parts_pages_rewritten:
        unsupported: [create]
      write_files_skipped_parts_row_groups_rewritten:
        unsupported: [create]
      write_input_missing_default:
        unsupported: [create, v1_append, v1_append.on_dat, v2_append, v2_append.on_dat]
      write_input_missing_no_default:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v2_refuses_2, v2_refuses_2.on_dat]
        unsupported: [create]
      write_input_narrower_decimal:
        unsupported: [create]
      write_input_narrower_float:
        unsupported: [create]
      write_input_narrower_whole:
        unsupported: [create]
      write_input_no_rows_partitioned:
        unsupported: [create]
      write_input_nullable:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v2_refuses_3, v2_refuses_3.on_dat]
      write_input_order_none:
        unsupported: [create]
      write_input_unfit:
        note: A decimal is stored with more digits than its column has (docs/findings.md#a-decimal-is-stored-with-more-digits-than-its-column-has).
        wrong: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
        unsupported: [create]
      write_merge_by_source:
        unsupported: [create]
      write_merge_computed:
        supported: [v2_refuses_3, v2_refuses_3.on_dat]
      write_merge_moves_partition_plain:
        unsupported: [create]
      write_merge_null_safe_in_partition:
        unsupported: [create]
      write_merge_partial_default:
        unsupported: [create, v0_append, v0_append.on_dat]
      write_merge_partial_generated:
        supported: [v1_refuses_1, v1_refuses_1.on_dat]
      write_merge_refusals:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v1_refuses_1, v1_refuses_1.on_dat]
      write_overwrite_dynamic_plain:
        unsupported: [create]
      write_overwrite_where_empty_partitioned:
        unsupported: [create]
      write_schema_columns:
        note: Null in a `NOT NULL` column is stored as 0 (docs/findings.md#null-in-a-not-null-column-is-stored-as-0).
        wrong: [v2_refuses_1, v2_refuses_1.on_dat]
        unsupported: [create]
      write_schema_nested_array:
        unsupported: [create]
      write_schema_nested_map:
        unsupported: [create]
      write_schema_required_elements:
        unsupported: [create]
      write_schema_the_rest:
        unsupported: [create]
      write_update_nested_none:
        note: "Null structs, arrays and maps lose their null (docs/findings.md#null-structs-arrays-and-maps-lose-their-null)."
        wrong: [v0_append, v0_append.on_dat]
        unsupported: [create]
      write_vacuum_in_use:
        unsupported: [create]
      write_zorder_partitions:
        unsupported: [create]
live:
  clickhouse:
    unsupported: [alter, catalogManaged, checkConstraints, checkpoint, delete, merge, optimize, overwrite,
      restore, timestamp, txn_append, update, vacuum, variantType]
    tables:
      apptxn_latest_wins:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      ckpt_only_newer:
        wrong: [refresh_replaced]
      cm_switched_on:
        wrong: [refresh_replaced]
        unsupported: [refresh_failed_write, refresh_write]
      compact_overlapping:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      crc_with_features:
        wrong: [refresh_replaced]
      dv_one_row_updated_twice:
        wrong: [refresh_replaced]
      evolve_after_checkpoint:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      feed_merge:
        wrong: [refresh_replaced]
      live_fault_conflict_check:
        supported: [live_append_rival_cut, live_append_rival_fails]
      live_fault_in_doubt:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [live_append_then_commits_fail, live_append_then_listing_fails,
          live_append_then_log_fails, live_append_then_log_fails_awhile]
      live_fault_lost_reply_partitions:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [live_append, live_append_every_reply]
      live_fault_lost_reply_plain:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [live_append, live_append_every_reply]
      live_fault_lost_reply_vectors:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [live_append, live_append_every_reply]
      live_fault_retry:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [live_append_commit_two_replies_lost]
      live_race_append_partitions:
        supported: [live_meets_constraint]
      live_race_append_plain:
        supported: [live_meets_constraint]
      live_race_append_tracking:
        supported: [live_meets_constraint]
      live_race_append_vectors:
        supported: [live_meets_constraint]
      live_rival_rules:
        supported: [live_append_meets_mapping]
      live_rival_several_plain:
        supported: [live_constraint_first, live_constraint_last]
      live_rival_several_vectors:
        supported: [live_constraint_first, live_constraint_last]
      live_sweep_cleaned:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      live_sweep_plain:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count). A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema). A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      live_sweep_tracking:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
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
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      pq_codec_lz4:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      proto_upgrades:
        wrong: [refresh_replaced]
      rt_merge:
        wrong: [refresh_replaced]
      stats_write_long_strings:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      travel_enabled_midway:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [refresh_replaced, sweep_append.commit.lose_reply]
      type_char:
        wrong: [refresh_replaced, sweep_read]
      variant_added:
        wrong: [refresh_replaced]
      wf_generated:
        wrong: [refresh_replaced]
      widen_date:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file). The first insert after a schema change uses the old types (docs/findings.md#the-first-insert-after-a-schema-change-uses-the-old-types).
        wrong: [refresh_replaced, refresh_write, sweep_append.commit.lose_reply]
      with_checkpoint:
        wrong: [refresh_replaced]
      write_alter_the_rest:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
      write_append_only:
        note: A replaced table keeps its old row count (docs/findings.md#a-replaced-table-keeps-its-old-row-count).
        wrong: [refresh_replaced]
