title: The feed refuses a version that removes whole files
kind: refusal
rank: 1640
shows: still
rules: [cdc.fallback]
spec: specs/change_feed/feed_partitions.yaml
command: dat test --engine trino --only feed_partitions_flat/all_cdf
text: |
  In a version without `cdc` actions, the rows of removed files are deletes. Trino fails with "Change Data Feed is not
  enabled at version 2", although the feed is enabled.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        compact_feed: [all_cdf]
        feed_added_column: [after_cdf]
        feed_change_type_in_data_id: [all_cdf]
        feed_change_type_in_data_name: [all_cdf]
        feed_change_type_in_data_none: [all_cdf]
        feed_filters: [by_type_cdf, by_version_cdf, copied_row_cdf, old_value_cdf]
        feed_mapped_id: [after_the_rename_cdf]
        feed_mapped_id_other_names: [after_the_rename_cdf]
        feed_mapped_name: [after_the_rename_cdf]
        feed_mixed_sources: [all_cdf]
        feed_partitions_flat: [all_cdf, one_city_cdf]
        feed_partitions_hive: [all_cdf, one_city_cdf]
        feed_partitions_misleading: [all_cdf, one_city_cdf]
        feed_paths_absolute: [all_cdf]
        feed_paths_escaped: [all_cdf]
        feed_typed_partitions: [all_cdf]
        part_feed_types: [all_cdf]
        rt_feed: [deletes_cdf]
