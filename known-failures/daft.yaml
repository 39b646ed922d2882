# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 1
readers:
  daft:
    ckpt_struct_stats_types_int96:
      note: docs/findings.md#a-filter-on-an-int96-timestamp-fails
      error: [read_floored]
    cm_crossed_partitions_checkpoint:
      note: docs/findings.md#name-mode-reads-by-field-id
      error: [read_data, read_latest, read_latest.count, read_partition]
    cm_crossed_partitions_commits:
      note: docs/findings.md#name-mode-reads-by-field-id
      error: [read_data, read_latest, read_latest.count, read_partition]
    cm_deep_id_reversed:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      wrong: [read_latest]
    cm_deep_id_schema:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      wrong: [read_latest]
    cm_deep_name_reversed:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      wrong: [read_latest]
    cm_deep_name_schema:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      wrong: [read_latest]
    cm_drop_and_add_again_id:
      note: docs/findings.md#a-file-with-a-dropped-column-is-taken-for-corrupt
      error: [read_dropped, read_latest, read_nulls]
    cm_drop_and_add_again_id_other_names:
      note: docs/findings.md#a-file-with-a-dropped-column-is-taken-for-corrupt
      error: [read_dropped, read_latest, read_nulls]
    cm_drop_and_add_again_name:
      note: docs/findings.md#a-file-with-a-dropped-column-is-taken-for-corrupt
      error: [read_dropped, read_latest, read_nulls]
    cm_list_of_numbers:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      wrong: [read_latest]
    cm_name_ignores_ids_none:
      note: docs/findings.md#name-mode-reads-by-field-id
      error: [read_latest, read_latest.count, read_middle]
    cm_name_ignores_ids_shifted:
      note: docs/findings.md#name-mode-reads-by-field-id
      wrong: [read_latest, read_middle]
    cm_nested_changes_id:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_latest, read_latest.count]
    cm_nested_changes_name:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_latest, read_latest.count]
    cm_nested_id:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_by_inner_field, read_latest, read_latest.count]
    cm_nested_id_legacy_lists:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_by_inner_field, read_latest, read_latest.count]
    cm_nested_id_other_names:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_by_inner_field, read_latest, read_latest.count]
    cm_nested_name:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_by_inner_field, read_latest, read_latest.count]
    cm_nested_name_legacy_lists:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_by_inner_field, read_latest, read_latest.count]
    cm_nested_name_wrong_ids:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_by_inner_field, read_latest, read_latest.count]
    cm_nested_swap_checkpoint:
      note: docs/findings.md#name-mode-reads-by-field-id
      error: [read_both_steps, read_first_step, read_latest, read_latest.count]
    cm_nested_swap_commits:
      note: docs/findings.md#name-mode-reads-by-field-id
      error: [read_both_steps, read_first_step, read_latest, read_latest.count]
    cm_switched_on:
      note: docs/findings.md#name-mode-reads-by-field-id
      error: [read_latest, read_latest.count, read_new_column]
    dv_property_off_false:
      note: docs/findings.md#deleted-rows-come-back-once-deletion-vectors-are-switched-off
      wrong: [read_latest, read_latest.count]
    dv_property_off_unset:
      note: docs/findings.md#deleted-rows-come-back-once-deletion-vectors-are-switched-off
      wrong: [read_latest, read_latest.count]
    dv_purged_after_checkpoint:
      note: docs/findings.md#deleted-rows-come-back-once-deletion-vectors-are-switched-off
      wrong: [read_before_the_purge, read_before_the_purge.count]
    evolve_after_checkpoint:
      note: docs/findings.md#a-filter-on-an-added-struct-field-fails
      error: [read_either]
    evolve_filter_added_field:
      note: docs/findings.md#a-filter-on-an-added-struct-field-fails
      error: [read_equal, read_missing, read_struct_present]
    evolve_filter_added_timestamp:
      note: docs/findings.md#a-filter-on-an-added-struct-field-fails
      error: [read_before]
    log_no_start:
      note: docs/findings.md#a-log-without-its-first-commit-is-read
      wrong: [read_latest]
    pair_enabled_and_used_mapping:
      note: docs/findings.md#name-mode-reads-by-field-id
      error: [read_latest, read_latest.count]
    pair_shredded_variant_id:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    pair_shredded_variant_name:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    pair_widening_id:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      wrong: [read_latest]
    pair_widening_name:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      wrong: [read_latest]
    part_file_disagrees:
      note: docs/findings.md#a-partition-column-is-read-from-the-data-file
      wrong: [read_latest]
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
    pq_int96:
      note: docs/findings.md#a-filter-on-an-int96-timestamp-fails
      error: [read_before_1970, read_equal]
    pq_int96_far_nested:
      note: docs/findings.md#int96-timestamps-outside-1677-to-2262-change
      wrong: [read_latest]
    pq_int96_far_top:
      note: docs/findings.md#int96-timestamps-outside-1677-to-2262-change
      wrong: [read_latest]
    pq_list_layouts_legacy_one_field:
      note: docs/findings.md#a-two-level-list-of-structs-panics
      error: [read_latest]
    pq_list_layouts_legacy_two_fields:
      note: docs/findings.md#a-two-level-list-of-structs-panics
      error: [read_latest]
    pq_timestamp_units_int96:
      note: docs/findings.md#a-filter-on-an-int96-timestamp-fails
      error: [read_between_units, read_equal]
    pq_timestamp_units_millis:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_between_units]
    travel_after_cleanup_file:
      note: docs/findings.md#a-time-before-the-logs-start-returns-later-rows
      wrong: [read_cleaned]
    travel_after_cleanup_in_commit:
      note: docs/findings.md#a-time-before-the-logs-start-returns-later-rows
      wrong: [read_cleaned]
    travel_by_time_file:
      note: docs/findings.md#a-time-before-the-logs-start-returns-later-rows
      wrong: [read_too_early]
    travel_by_time_in_commit:
      note: docs/findings.md#a-time-before-the-logs-start-returns-later-rows
      wrong: [read_too_early]
    type_map_of_dates_no_rows:
      note: docs/findings.md#a-map-of-dates-without-rows-cannot-be-returned-as-arrow
      error: [read_latest]
    variant_shredded_array:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_in_struct:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_mapped_id:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_mapped_name:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_mixed_disabled:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_mixed_enabled:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_object_plain:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_scalar_boolean:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_scalar_decimal:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_scalar_long:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    variant_shredded_scalar_string:
      note: docs/findings.md#a-shredded-variant-is-read-as-if-it-were-plain
      wrong: [read_latest]
    wf_iceberg_nested_ids_id:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_latest, read_latest.count]
    wf_iceberg_nested_ids_name:
      note: docs/findings.md#mapped-structs-inside-lists-and-maps-are-lost
      error: [read_latest, read_latest.count]
    widen_date:
      note: docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type
      wrong: [read_morning]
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
