# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 1
readers:
  polars:
    ckpt_partition_parsed_parts:
      note: docs/findings.md#multi-part-checkpoints-and-absolute-paths-fail-a-check-of-order
      flaky: [read_latest, read_latest.count, read_nulls, read_number, read_time]
    ckpt_partition_types_parts:
      note: docs/findings.md#multi-part-checkpoints-and-absolute-paths-fail-a-check-of-order
      flaky: [read_latest, read_latest.count, read_pruned]
    ckpt_parts_bounds_stay_with_files:
      note: docs/findings.md#a-filter-loses-rows-at-random-after-a-multi-part-checkpoint
      flaky: [read_one]
    ckpt_vectors_struct_stats_classic:
      note: docs/findings.md#deletion-vectors-need-json-statistics
      error: [read_latest, read_latest.count, read_not_null]
    evolve_add_field_key:
      note: docs/findings.md#a-field-cannot-be-added-to-a-maps-key
      error: [read_latest]
    pair_vectors_paths_absolute:
      note: docs/findings.md#multi-part-checkpoints-and-absolute-paths-fail-a-check-of-order
      error: [read_latest, read_latest.count]
    path_absolute_encoded_checkpoint:
      note: docs/findings.md#multi-part-checkpoints-and-absolute-paths-fail-a-check-of-order
      error: [read_latest, read_latest.count]
    path_absolute_encoded_commits:
      note: docs/findings.md#multi-part-checkpoints-and-absolute-paths-fail-a-check-of-order
      error: [read_latest, read_latest.count]
    path_absolute_plain_checkpoint:
      note: docs/findings.md#multi-part-checkpoints-and-absolute-paths-fail-a-check-of-order
      error: [read_latest, read_latest.count]
    path_absolute_plain_commits:
      note: docs/findings.md#multi-part-checkpoints-and-absolute-paths-fail-a-check-of-order
      error: [read_latest, read_latest.count]
    path_rooted:
      note: docs/findings.md#absolute-paths-of-data-files-fail
      error: [read_latest, read_latest.count]
    pq_int96_far_nested:
      note: docs/findings.md#int96-timestamps-outside-1677-to-2262-change
      wrong: [read_latest]
    pq_int96_far_top:
      note: docs/findings.md#int96-timestamps-outside-1677-to-2262-change
      wrong: [read_latest]
    stats_indexed_columns_listed:
      note: docs/findings.md#a-filter-fails-if-only-part-of-a-struct-has-statistics
      error: [read_field]
    stats_indexed_columns_mid_struct:
      note: docs/findings.md#a-filter-fails-if-only-part-of-a-struct-has-statistics
      error: [read_field]
    stats_log_files_parts:
      note: docs/findings.md#multi-part-checkpoints-and-absolute-paths-fail-a-check-of-order
      flaky: [read_bounds, read_floored, read_latest, read_latest.count, read_null_partition,
        read_partition]
    stats_long_strings_prefix:
      note: docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one
      wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
    stats_string_edges_cut_short:
      note: docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one
      wrong: [read_at_max]
    stats_wide_bounds_tight_parsed:
      note: docs/findings.md#deletion-vectors-need-json-statistics
      error: [read_from, read_latest, read_latest.count, read_missing, read_present]
    stats_wide_bounds_wide_parsed:
      note: docs/findings.md#deletion-vectors-need-json-statistics
      error: [read_from, read_latest, read_latest.count, read_missing, read_present]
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
    variant_layout_reversed_annotated:
      note: docs/findings.md#a-variant-with-parquets-variant-annotation-is-refused
      error: [read_latest, read_latest.count]
    variant_layout_schema_annotated:
      note: docs/findings.md#a-variant-with-parquets-variant-annotation-is-refused
      error: [read_latest, read_latest.count]
    variant_values:
      note: docs/findings.md#is-null-on-a-variant-fails
      error: [read_missing]
    variant_with_features_none:
      note: docs/findings.md#deletion-vectors-need-json-statistics and docs/findings.md#is-null-on-a-variant-fails
      error: [read_latest, read_latest.count, read_present]
