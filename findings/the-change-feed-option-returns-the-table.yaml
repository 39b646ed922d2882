title: The change feed option returns the table
kind: wrong-answer
rank: 80
shows: still
rules: [cdc.exclusive, cdc.fallback]
spec: specs/classic/cdf.yaml
command: dat test --engine sail --only cdf/the_delete_cdf
text: |
  A read of the change feed must return the changes. Sail has no feed, so it should refuse, but it accepts the option
  `readChangeFeed`. It then returns the table's latest rows, without `_change_type`.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        all_features_at_once_id: [the_update_cdf]
        all_features_at_once_name: [the_update_cdf]
        catalog_change_feed: [across_cdf, published_cdf, unpublished_cdf]
        catalog_copy_differs_earlier: [changes_cdf]
        catalog_copy_differs_last: [changes_cdf]
        catalog_held_and_published_published: [once_cdf]
        catalog_held_and_published_unpublished: [once_cdf]
        catalog_past_commits_holds_commits: [to_the_end_cdf]
        catalog_past_commits_holds_none: [to_the_end_cdf]
        cdf: [the_delete_cdf]
        ckpt_feed_classic: [from_checkpoint_cdf]
        ckpt_feed_json_sidecars: [from_checkpoint_cdf]
        compact_feed: [all_cdf]
        feed_added_column: [after_cdf]
        feed_bad_ranges: [ends_late_cdf]
        feed_change_files_reversed: [update_and_delete_cdf]
        feed_change_files_usual: [update_and_delete_cdf]
        feed_change_type_in_data_id: [all_cdf]
        feed_change_type_in_data_name: [all_cdf]
        feed_change_type_in_data_none: [all_cdf]
        feed_changes_nothing: [only_the_append_cdf]
        feed_cleaned_log: [oldest_cdf, too_early_cdf]
        feed_column_metadata_comment: [across_cdf]
        feed_column_metadata_default: [across_cdf]
        feed_empty_change_file: [rewrite_cdf]
        feed_enabled_for_a_while: [first_spell_cdf, second_spell_cdf]
        feed_encoded_file_name: [all_cdf]
        feed_file_with_vector: [added_cdf, removed_cdf]
        feed_filters: [by_type_cdf, by_version_cdf, copied_row_cdf, old_value_cdf]
        feed_first_commit: [zero_cdf]
        feed_identity: [across_cdf]
        feed_in_commit_only: [first_day_cdf]
        feed_in_commit_switched_off: [once_off_cdf]
        feed_in_commit_timestamps: [across_cdf, by_time_cdf, change_file_cdf]
        feed_inserts_in_change_files: [all_cdf]
        feed_large: [change_file_cdf]
        feed_mapped_id: [after_the_rename_cdf]
        feed_mapped_id_other_names: [after_the_rename_cdf]
        feed_mapped_name: [after_the_rename_cdf]
        feed_merge: [merges_cdf]
        feed_minimal_removes: [the_delete_cdf]
        feed_mixed_sources: [all_cdf]
        feed_no_data_change: [after_the_first_cdf]
        feed_partitions_flat: [all_cdf, one_city_cdf]
        feed_partitions_hive: [all_cdf, one_city_cdf]
        feed_partitions_misleading: [all_cdf, one_city_cdf]
        feed_past_upkeep_checkpoint: [across_cdf]
        feed_past_upkeep_compaction: [across_cdf]
        feed_paths_absolute: [all_cdf]
        feed_paths_escaped: [all_cdf]
        feed_repeated_rows: [both_cdf]
        feed_shared_file: [all_cdf]
        feed_time_of_the_file: [no_commit_info_cdf, other_time_cdf]
        feed_time_ranges_files: [exact_cdf, just_after_cdf, just_before_cdf]
        feed_time_ranges_in_commit: [exact_cdf, just_after_cdf, just_before_cdf]
        feed_typed_partitions: [all_cdf]
        feed_vacuumed: [change_file_cdf, intact_cdf, removed_file_cdf]
        feed_vectors_and_change_files: [all_cdf]
        feed_version_ranges: [middle_cdf, nothing_cdf, open_end_cdf]
        feed_without_commit_info: [all_cdf]
        pair_enabled_and_used_feed: [the_update_cdf]
        pair_feed_widening: [after_cdf]
        pair_types_ntz_feed: [the_delete_cdf]
        pair_types_variant_feed: [the_delete_cdf]
        part_feed_types: [all_cdf]
        rt_feed: [deletes_cdf]
        variant_feed: [all_cdf]
        write_merge_feed_rewritten: [merged_cdf]
        write_merge_feed_vectors: [merged_cdf]
      live:
        feed_merge: [sweep_cdf]
        live_read_feed: [live_commit_throttled, live_commits_cut, live_commits_cut_later,
          live_commits_fail_later, live_file_fails_once, live_files_cut,
          live_later_files_fail, live_meets_cleanup, live_meets_update,
          live_meets_vacuum, live_range_meets_append, live_second_page_fails]
        live_sweep_vectors: [sweep_cdf]
    advisory:
      readers:
        feed_added_column: [across_cdf]
        feed_bad_ranges: [backwards_cdf, starts_late_cdf]
        feed_enabled_for_a_while: [before_cdf, over_the_gap_cdf]
        feed_in_commit_switched_off: [while_on_cdf]
        feed_large: [vector_cdf]
        feed_not_enabled: [all_cdf]
        feed_vector_shrinks: [both_ways_cdf, vector_dropped_cdf]
        feed_vectors_file: [deletes_cdf]
        feed_vectors_inline: [deletes_cdf]
        pair_feed_vectors_mapping_id: [second_cdf]
        pair_feed_vectors_mapping_name: [second_cdf]
        pq_hybrid_rewritten: [updated_cdf]
