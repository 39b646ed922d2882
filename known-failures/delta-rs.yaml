# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 1
readers:
  delta-rs:
    cm_id_file_without_ids:
      note: docs/findings.md#in-id-mode-a-file-without-ids-is-read-by-name
      wrong: [read_latest]
    cm_name_ignores_ids_shifted:
      note: docs/findings.md#name-mode-reads-by-field-id
      wrong: [read_latest, read_middle]
    cm_nested_name_wrong_ids:
      note: docs/findings.md#name-mode-reads-by-field-id
      error: [read_by_inner_field, read_latest]
    feed_paths_absolute:
      note: docs/findings.md#absolute-paths-of-data-files-fail
      error: [all_cdf]
    feed_time_of_the_file:
      note: docs/findings.md#the-feed-takes-its-time-from-commitinfo
      wrong: [no_commit_info_cdf, other_time_cdf]
    feed_typed_partitions:
      note: docs/findings.md#an-empty-partition-value-of-a-timestamp-fails-the-feed
      error: [all_cdf]
    feed_unknown_action:
      note: docs/findings.md#an-unknown-action-is-an-error
      error: [all_cdf]
    part_empty_is_null_binary:
      note: docs/findings.md#an-empty-partition-value-is-not-null
      wrong: [read_latest, read_missing, read_present]
    part_empty_is_null_string:
      note: docs/findings.md#an-empty-partition-value-is-not-null
      wrong: [read_latest, read_missing, read_present]
    part_feed_types:
      note: docs/findings.md#an-empty-partition-value-of-a-timestamp-fails-the-feed
      error: [all_cdf]
    part_null_in_checkpoint_empty_classic:
      note: docs/findings.md#an-empty-partition-value-is-not-null
      wrong: [read_latest, read_missing]
    part_null_in_checkpoint_empty_sidecar:
      note: docs/findings.md#an-empty-partition-value-is-not-null
      wrong: [read_latest, read_missing]
    stats_long_strings_prefix:
      note: docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one
      wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem, read_stem]
    stats_nan_double_ignore:
      note: docs/findings.md#a-column-is-filled-from-equal-bounds
      wrong: [read_below, read_between, read_equal, read_present]
    stats_nan_double_omit:
      note: docs/findings.md#v--15-returns-a-nan-row
      wrong: [read_below, read_between, read_equal]
    stats_nan_double_text:
      note: docs/findings.md#v--15-returns-a-nan-row
      wrong: [read_below, read_between, read_equal]
    stats_nan_float_ignore:
      note: docs/findings.md#a-column-is-filled-from-equal-bounds
      wrong: [read_below, read_between, read_equal, read_present]
    stats_nan_float_omit:
      note: docs/findings.md#v--15-returns-a-nan-row
      wrong: [read_below, read_between, read_equal]
    stats_nan_float_text:
      note: docs/findings.md#v--15-returns-a-nan-row
      wrong: [read_below, read_between, read_equal]
    stats_string_edges_cut_short:
      note: docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one
      wrong: [read_at_max]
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
    type_required_in_null_element:
      note: docs/findings.md#a-null-element-fails-if-its-struct-nests-not-null-fields
      error: [read_latest]
