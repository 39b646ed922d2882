# Checks that are known to fail. `dat test --known-failures FILE --update` keeps notes and comments.
format_version: 2
readers:
  duckdb:
    unsupported: [cdf, row_tracking, snapshot, timestamp, variantShredding]
    tables:
      all_features_at_once_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_filtered, read_latest]
      all_features_at_once_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_filtered, read_latest]
      apptxn_edges:
        note: A negative `txn` version comes back unsigned (docs/findings.md#a-negative-txn-version-comes-back-unsigned).
        crash: [snapshot_latest.txn]
      catalog_added_feature:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_before_change, read_before_change.count]
      catalog_applications:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_v0, read_v0.count, read_v1, read_v1.count]
        unsupported: [snapshot_latest.domains, snapshot_latest.txn, snapshot_v0.domains, snapshot_v0.txn,
          snapshot_v1.domains, snapshot_v1.txn]
      catalog_checkpoint_among_held:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_at_checkpoint, read_at_checkpoint.count, read_before_checkpoint,
          read_before_checkpoint.count, read_v0, read_v0.count, read_v1, read_v1.count, read_v2,
          read_v2.count, read_v3, read_v3.count]
      catalog_checkpoint_classic:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_at_checkpoint, read_at_checkpoint.count, read_cleaned, read_v2, read_v2.count,
          read_v3, read_v3.count, read_v4, read_v4.count, read_v5, read_v5.count]
      catalog_checkpoint_interval:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_last_checkpoint, read_last_checkpoint.count, read_no_checkpoint,
          read_no_checkpoint.count]
      catalog_checkpoint_v2_json:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_at_checkpoint, read_at_checkpoint.count, read_cleaned, read_v2, read_v2.count,
          read_v3, read_v3.count, read_v4, read_v4.count, read_v5, read_v5.count]
      catalog_checksum_ahead_earlier:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_with_checksum, read_with_checksum.count]
      catalog_checksum_ahead_last:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_v0, read_v0.count, read_v1, read_v1.count, read_with_checksum,
          read_with_checksum.count]
      catalog_compaction:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_inside, read_inside.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_copy_broken:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_copy_differs_earlier:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_ratified, read_ratified.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count]
      catalog_copy_differs_last:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_ratified, read_ratified.count, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_deletion_vectors:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_published_vector, read_published_vector.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_empty:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_proposed, read_v0, read_v0.count]
      catalog_held_and_published_published:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_first_held, read_first_held.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_held_and_published_unpublished:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_first_held, read_first_held.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_maintenance:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_v4, read_v4.count]
      catalog_past_commits_holds_commits:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_past, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_past_commits_holds_none:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_past, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_past_creation:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_past, read_v0, read_v0.count]
      catalog_past_definition_protocol:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_past_definition_schema:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_past_summary_checkpoint:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_past, read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_past_summary_checksum:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_past, read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_past_summary_compaction:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_past, read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_proposed_published:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_proposed, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_proposed_unpublished:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_proposed, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_protocol_example:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_held_and_published, read_held_and_published.count, read_inside_compaction,
          read_inside_compaction.count, read_proposed, read_raced]
      catalog_published_staged:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_too_new, read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
      catalog_published_unstaged:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_too_new, read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
      catalog_rejected_beside_published_staged_published:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_raced, read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_rejected_beside_published_staged_unpublished:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_raced, read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_rejected_beside_published_unstaged_published:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_raced, read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_rejected_beside_published_unstaged_unpublished:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_raced, read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_rejected_beside_ratified:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_first_race, read_first_race.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count]
      catalog_rejected_definition:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_one_column, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_rejected_partial:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_published, read_published.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count]
      catalog_schema_change:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_old_name, read_old_name.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_unity_defaults:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_at_checkpoint, read_at_checkpoint.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_unpublished:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_first_unpublished, read_first_unpublished.count, read_last_published,
          read_last_published.count, read_too_new, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4, read_v4.count]
      catalog_unpublished_order:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_before_last, read_removed, read_removed.count, read_restored,
          read_restored.count]
      catalog_unpublished_rewrites:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_deleted, read_merged, read_merged.count, read_updated, read_v0, read_v0.count,
          read_v1, read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4,
          read_v4.count]
      catalog_unused_files:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_v1, read_v1.count, read_v2, read_v2.count, read_vacuumed]
      catalog_upgraded:
        note: Time travel through Unity Catalog is an internal error (docs/findings.md#time-travel-through-unity-catalog-is-an-internal-error).
        crash: [read_before_catalog, read_before_catalog.count, read_v2, read_v2.count, read_v3,
          read_v3.count]
      ckpt_mapping_classic_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_at_checkpoint, read_filtered, read_latest]
      ckpt_mapping_classic_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_at_checkpoint, read_filtered, read_latest]
      ckpt_mapping_json_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_at_checkpoint, read_filtered, read_latest]
      ckpt_mapping_json_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_at_checkpoint, read_filtered, read_latest]
      ckpt_mapping_parquet_sidecars_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_at_checkpoint, read_filtered, read_latest]
      ckpt_mapping_parquet_sidecars_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_at_checkpoint, read_filtered, read_latest]
      ckpt_mapping_parts_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_at_checkpoint, read_filtered, read_latest]
      ckpt_mapping_parts_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_at_checkpoint, read_filtered, read_latest]
      ckpt_several_at_one_version_classic_parts_full:
        note: Two checkpoints of one version fail at random (docs/findings.md#two-checkpoints-of-one-version-fail-at-random).
        flaky: [read_latest, read_latest.count]
      ckpt_several_at_one_version_two_three_parts_full:
        note: Two checkpoints of one version fail at random (docs/findings.md#two-checkpoints-of-one-version-fail-at-random).
        flaky: [read_latest, read_latest.count]
      cm_awkward_display_names_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). A filter on the column `a.b` is applied to the field `b` of `a` (docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a).
        wrong: [read_dotted, read_latest, read_nested]
      cm_awkward_display_names_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). A filter on the column `a.b` is applied to the field `b` of `a` (docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a).
        wrong: [read_dotted, read_latest, read_nested]
      cm_awkward_physical_names:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_filtered, read_latest]
      cm_delete_with_vectors_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_filtered, read_latest]
      cm_delete_with_vectors_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_filtered, read_latest]
      cm_drop_and_add_again_id_other_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_dropped, read_latest, read_nulls]
      cm_id_file_without_ids:
        note: In `id` mode a file without ids is read by name (docs/findings.md#in-id-mode-a-file-without-ids-is-read-by-name).
        wrong: [read_latest]
      cm_id_ignores_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_filtered, read_latest]
      cm_id_not_found:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_latest]
      cm_inert_metadata_none:
        note: Physical names are refused while column mapping is off (docs/findings.md#physical-names-are-refused-while-column-mapping-is-off).
        error: [read_filtered, read_latest, read_latest.count]
      cm_inert_metadata_reader_1:
        note: Physical names are refused while column mapping is off (docs/findings.md#physical-names-are-refused-while-column-mapping-is-off).
        error: [read_filtered, read_latest, read_latest.count]
      cm_inert_metadata_unset:
        note: Physical names are refused while column mapping is off (docs/findings.md#physical-names-are-refused-while-column-mapping-is-off).
        error: [read_filtered, read_latest, read_latest.count]
      cm_nested_id_legacy_lists:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_by_inner_field, read_latest]
      cm_nested_id_other_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_by_inner_field, read_latest]
      cm_nested_name_legacy_lists:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_by_inner_field, read_latest]
      cm_partition_types_id_boolean:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_one]
      cm_partition_types_id_decimal:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_one]
      cm_partition_types_id_ntz:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_one]
      cm_partition_types_id_timestamp:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_one]
      cm_partition_types_name_boolean:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_one]
      cm_partition_types_name_decimal:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_one]
      cm_partition_types_name_ntz:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_one]
      cm_partition_types_name_timestamp:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_one]
      cm_partitions_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_both, read_latest]
      cm_partitions_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_both, read_latest]
      cm_rename_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_new_names, read_old_names]
      cm_rename_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest, read_new_names, read_old_names]
      cm_two_level_lists_id:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      cm_two_level_lists_name:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      crc_with_features:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      evolve_overwrite_types_json:
        note: Partition values of removed files are parsed by the new schema (docs/findings.md#partition-values-of-removed-files-are-parsed-by-the-new-schema).
        error: [read_data, read_latest, read_latest.count, read_partition]
      evolve_overwrite_types_parsed:
        note: Partition values of removed files are parsed by the new schema (docs/findings.md#partition-values-of-removed-files-are-parsed-by-the-new-schema).
        error: [read_data, read_latest, read_latest.count, read_partition]
      feed_mapped_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      feed_mapped_id_other_names:
        note: "`id` mode reads by name (docs/findings.md#id-mode-reads-by-name)."
        wrong: [read_latest]
      feed_mapped_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      log_no_start:
        note: A log without its first commit is read (docs/findings.md#a-log-without-its-first-commit-is-read).
        wrong: [read_latest]
      pair_feed_vectors_mapping_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      pair_feed_vectors_mapping_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      pair_history_id_feed:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      pair_history_id_timestamps:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      pair_history_id_tracking:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      pair_history_name_feed:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      pair_history_name_timestamps:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      pair_history_name_tracking:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      pair_types_void_feed:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_types_void_id:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_types_void_name:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_types_void_vectors:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [read_latest, read_latest.count]
      pair_vectors_paths_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
      pair_widening_id:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_filtered]
      pair_widening_name:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_filtered]
      pair_widening_tracking:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_filtered]
      pair_widening_vectors:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_filtered]
      part_column_name_dot:
        note: A filter on the column `a.b` is applied to the field `b` of `a` (docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a).
        error: [read_equal]
      part_mapped_types_id_json:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        error: [read_latest, read_missing, read_ntz]
      part_mapped_types_id_parsed:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        error: [read_latest, read_missing, read_ntz]
      part_mapped_types_name_json:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        error: [read_latest, read_missing, read_ntz]
      part_mapped_types_name_parsed:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        error: [read_latest, read_missing, read_ntz]
      part_text_form_iso_offset:
        note: A partition value's UTC offset is dropped (docs/findings.md#a-partition-values-utc-offset-is-dropped).
        wrong: [read_equal, read_latest]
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
      pq_legacy_list_nulls:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        crash: [read_latest]
      pq_list_layouts_arrow_map:
        note: A map's Parquet fields must be named `key` and `value` (docs/findings.md#a-maps-parquet-fields-must-be-named-key-and-value).
        error: [read_latest]
      pq_list_layouts_legacy_lists:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_list_layouts_legacy_map:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        crash: [read_latest]
      pq_list_layouts_legacy_one_field:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_list_layouts_legacy_optional:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_list_layouts_legacy_required:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_list_layouts_legacy_two_fields:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_hive_list_in_struct:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_hive_maps:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_hive_mixed:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_hive_one_field:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_hive_three_lists:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_legacy_list_in_struct:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_legacy_maps:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_legacy_mixed:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_legacy_one_field:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_legacy_three_lists:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_thrift_list_in_struct:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_thrift_maps:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_thrift_mixed:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        crash: [read_latest]
      pq_old_lists_thrift_one_field:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_thrift_three_lists:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_unannotated_list_in_struct:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      pq_old_lists_unannotated_one_field:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      stats_dotted_name_json:
        note: A filter on the column `a.b` is applied to the field `b` of `a` (docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a).
        wrong: [read_column]
      stats_dotted_name_parsed:
        note: A filter on the column `a.b` is applied to the field `b` of `a` (docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a).
        wrong: [read_column]
      stats_long_strings_prefix:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_above_stem, read_at_max, read_at_min, read_not_stem]
      stats_string_edges_cut_short:
        note: A string maximum cut to a prefix is taken for the real one (docs/findings.md#a-string-maximum-cut-to-a-prefix-is-taken-for-the-real-one).
        wrong: [read_at_max]
      type_column_names_dot:
        note: A filter on the column `a.b` is applied to the field `b` of `a` (docs/findings.md#a-filter-on-the-column-ab-is-applied-to-the-field-b-of-a).
        error: [read_column, read_field]
      type_lookalike_structs:
        note: A struct of `value` and `metadata` is taken for a variant (docs/findings.md#a-struct-of-value-and-metadata-is-taken-for-a-variant).
        error: [read_latest]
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
      variant_encodings:
        note: Variants are encoded wrongly (docs/findings.md#variants-are-encoded-wrongly).
        wrong: [read_latest]
      variant_nested_array:
        note: A variant null is SQL's null (docs/findings.md#a-variant-null-is-sqls-null).
        wrong: [read_latest]
      variant_values:
        note: Variants are encoded wrongly (docs/findings.md#variants-are-encoded-wrongly). A variant null is SQL's null (docs/findings.md#a-variant-null-is-sqls-null).
        wrong: [read_latest, read_missing]
      wf_check_special_columns_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      wf_iceberg_limits:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      wf_materialized_partitions_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_two_cities]
        error: [read_latest]
      widen_date:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_morning]
      widen_float_bounds_exact:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_above_the_text, read_below_the_text]
      widen_partition_date:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value]
      widen_partition_decimal:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value]
      widen_partition_int_decimal:
        note: Partition values written before a widening are refused (docs/findings.md#partition-values-written-before-a-widening-are-refused).
        error: [read_latest, read_latest.count, read_old_value]
      widen_row_groups:
        note: A filter's constant is rounded to an older file's type (docs/findings.md#a-filters-constant-is-rounded-to-an-older-files-type).
        wrong: [read_from_decimal]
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
      write_files_old_lists_hive:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      write_files_old_lists_legacy:
        note: Two-level Parquet lists are read as nulls (docs/findings.md#two-level-parquet-lists-are-read-as-nulls).
        wrong: [read_latest]
      write_input_order_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_latest]
      write_overwrite_dynamic_mapped:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        error: [read_latest]
      write_vacuum_absolute:
        note: Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        error: [read_latest, read_latest.count]
readers_on_s3:
  duckdb:
    unsupported: [catalogManaged]
    tables:
      catalog_added_feature:
        unsupported: [read_before_change, read_before_change.count]
      catalog_applications:
        unsupported: [read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_checkpoint_among_held:
        unsupported: [read_at_checkpoint, read_at_checkpoint.count, read_before_checkpoint,
          read_before_checkpoint.count, read_v0, read_v0.count, read_v1, read_v1.count, read_v2,
          read_v2.count, read_v3, read_v3.count]
      catalog_checkpoint_classic:
        unsupported: [read_at_checkpoint, read_at_checkpoint.count, read_cleaned, read_v2, read_v2.count,
          read_v3, read_v3.count, read_v4, read_v4.count, read_v5, read_v5.count]
      catalog_checkpoint_interval:
        unsupported: [read_last_checkpoint, read_last_checkpoint.count, read_no_checkpoint,
          read_no_checkpoint.count]
      catalog_checkpoint_v2_json:
        unsupported: [read_at_checkpoint, read_at_checkpoint.count, read_cleaned, read_v2, read_v2.count,
          read_v3, read_v3.count, read_v4, read_v4.count, read_v5, read_v5.count]
      catalog_checksum_ahead_earlier:
        unsupported: [read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_with_checksum, read_with_checksum.count]
      catalog_checksum_ahead_last:
        unsupported: [read_v0, read_v0.count, read_v1, read_v1.count, read_with_checksum,
          read_with_checksum.count]
      catalog_compaction:
        unsupported: [read_inside, read_inside.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_copy_broken:
        unsupported: [read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_copy_differs_earlier:
        unsupported: [read_ratified, read_ratified.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count]
      catalog_copy_differs_last:
        unsupported: [read_ratified, read_ratified.count, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_deletion_vectors:
        unsupported: [read_published_vector, read_published_vector.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_empty:
        unsupported: [read_proposed, read_v0, read_v0.count]
      catalog_held_and_published_published:
        unsupported: [read_first_held, read_first_held.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_held_and_published_unpublished:
        unsupported: [read_first_held, read_first_held.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_maintenance:
        unsupported: [read_v4, read_v4.count]
      catalog_past_commits_holds_commits:
        unsupported: [read_past, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_past_commits_holds_none:
        unsupported: [read_past, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_past_creation:
        unsupported: [read_past, read_v0, read_v0.count]
      catalog_past_definition_protocol:
        unsupported: [read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_past_definition_schema:
        unsupported: [read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_past_summary_checkpoint:
        unsupported: [read_past, read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_past_summary_checksum:
        unsupported: [read_past, read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_past_summary_compaction:
        unsupported: [read_past, read_v1, read_v1.count, read_v2, read_v2.count]
      catalog_proposed_published:
        unsupported: [read_proposed, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_proposed_unpublished:
        unsupported: [read_proposed, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_protocol_example:
        unsupported: [read_held_and_published, read_held_and_published.count, read_inside_compaction,
          read_inside_compaction.count, read_proposed, read_raced]
      catalog_published_staged:
        unsupported: [read_too_new, read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
      catalog_published_unstaged:
        unsupported: [read_too_new, read_v0, read_v0.count, read_v1, read_v1.count, read_v2, read_v2.count,
          read_v3, read_v3.count]
      catalog_rejected_beside_published_staged_published:
        unsupported: [read_raced, read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_rejected_beside_published_staged_unpublished:
        unsupported: [read_raced, read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_rejected_beside_published_unstaged_published:
        unsupported: [read_raced, read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_rejected_beside_published_unstaged_unpublished:
        unsupported: [read_raced, read_raced.count, read_v0, read_v0.count, read_v1, read_v1.count, read_v2,
          read_v2.count]
      catalog_rejected_beside_ratified:
        unsupported: [read_first_race, read_first_race.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count]
      catalog_rejected_definition:
        unsupported: [read_one_column, read_v0, read_v0.count, read_v1, read_v1.count]
      catalog_rejected_partial:
        unsupported: [read_published, read_published.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count]
      catalog_schema_change:
        unsupported: [read_old_name, read_old_name.count, read_v0, read_v0.count, read_v1, read_v1.count,
          read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_unity_defaults:
        unsupported: [read_at_checkpoint, read_at_checkpoint.count, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count]
      catalog_unpublished:
        unsupported: [read_first_unpublished, read_first_unpublished.count, read_last_published,
          read_last_published.count, read_too_new, read_v0, read_v0.count, read_v1,
          read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4, read_v4.count]
      catalog_unpublished_creation:
        supported: [read_first, read_first.count, read_latest, read_latest.count, read_v0, read_v0.count,
          read_v1, read_v1.count]
      catalog_unpublished_order:
        unsupported: [read_before_last, read_removed, read_removed.count, read_restored,
          read_restored.count]
      catalog_unpublished_rewrites:
        unsupported: [read_deleted, read_merged, read_merged.count, read_updated, read_v0, read_v0.count,
          read_v1, read_v1.count, read_v2, read_v2.count, read_v3, read_v3.count, read_v4,
          read_v4.count]
      catalog_unused_files:
        unsupported: [read_v1, read_v1.count, read_v2, read_v2.count, read_vacuumed]
      catalog_upgraded:
        unsupported: [read_before_catalog, read_before_catalog.count, read_v2, read_v2.count, read_v3,
          read_v3.count]
      path_file_names_question:
        note: "On S3, a `?` in a file's name starts a query (docs/findings.md#on-s3-a--in-a-files-name-starts-a-query)."
        error: [read_latest, read_latest.count]
writers:
  duckdb:
    unsupported: [alter, append+generatedColumns, append+typeWidening, checksum, clean_log, create, delete,
      icebergCompatV1, icebergCompatV2, merge, mergeSchema, merge_into, optimize, overwrite,
      restore, set_domains, truncate, typeWidening-preview, update, update_fields, vacuum,
      variantShredding]
    tables:
      all_features_at_once_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_from_duckdb]
      all_features_at_once_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping).
        wrong: [read_from_duckdb]
      all_writer_rules:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat, v0_refuses_4,
          v0_refuses_4.on_dat]
      basic_partitioned:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      catalog_applications:
        unsupported: [v0_txn_append, v0_txn_append_again, v1_txn_append, v1_txn_append_again]
      catalog_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v1_append, v1_append.on_dat]
      catalog_schema_change:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      ckpt_domains_classic:
        note: A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain).
        wrong: [v1_checkpoint.on_dat]
      ckpt_domains_json:
        note: A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain).
        wrong: [v1_checkpoint.on_dat]
      ckpt_domains_parquet_sidecars:
        note: A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain).
        wrong: [v1_checkpoint.on_dat]
      ckpt_domains_parts:
        note: A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain).
        wrong: [v1_checkpoint.on_dat]
      ckpt_mapping_classic_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [read_from_duckdb]
        crash: [v0_append, v0_append.on_dat]
      ckpt_mapping_classic_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [read_from_duckdb]
        crash: [v0_append, v0_append.on_dat]
      ckpt_mapping_json_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [read_from_duckdb]
        crash: [v0_append, v0_append.on_dat]
      ckpt_mapping_json_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [read_from_duckdb]
        crash: [v0_append, v0_append.on_dat]
      ckpt_mapping_parquet_sidecars_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [read_from_duckdb]
        crash: [v0_append, v0_append.on_dat]
      ckpt_mapping_parquet_sidecars_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [read_from_duckdb]
        crash: [v0_append, v0_append.on_dat]
      ckpt_mapping_parts_id:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [read_from_duckdb]
        crash: [v0_append, v0_append.on_dat]
      ckpt_mapping_parts_name:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [read_from_duckdb]
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_parsed_classic:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_parsed_json_sidecars:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_parsed_parquet:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_parsed_parts:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_types_classic:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_types_json:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_types_json_sidecars:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_types_parquet_sidecars:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      ckpt_partition_types_parts:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      ckpt_write_not_null_partition:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error). A `NOT NULL` partition column stops a checkpoint (docs/findings.md#a-not-null-partition-column-stops-a-checkpoint).
        crash: [v0_append, v0_append.on_dat]
        error: [v1_checkpoint, v1_checkpoint.on_dat]
      cm_awkward_display_names_id:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_awkward_display_names_name:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_awkward_physical_names:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_crossed_partitions_checkpoint:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_crossed_partitions_commits:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_delete_with_vectors_id:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_delete_with_vectors_name:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_inert_metadata_reader_1:
        note: Physical names are refused while column mapping is off (docs/findings.md#physical-names-are-refused-while-column-mapping-is-off).
        error: [v0_append, v0_append.on_dat]
      cm_partition_types_id_boolean:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partition_types_id_decimal:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partition_types_id_ntz:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partition_types_id_timestamp:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partition_types_name_boolean:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partition_types_name_decimal:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partition_types_name_ntz:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partition_types_name_timestamp:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partitions_id:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_partitions_name:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      cm_plain_id_both_lists:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_id_writer_list:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_name_both_lists:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      cm_plain_name_writer_list:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      crc_behind_true:
        note: A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain).
        wrong: [v1_checkpoint, v1_checkpoint.on_dat]
      crc_with_features:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      dv_nested_rows:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      dv_partitioned_inline:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      dv_partitioned_prefix:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      dv_partitioned_root:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      evolve_add_field_key:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      evolve_add_field_value:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      evolve_add_required_child_map:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v2_append, v2_append.on_dat]
      evolve_default_not_read:
        unsupported: [v3_append, v3_append.on_dat]
      evolve_default_partition:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      evolve_overwrite_partitioning_other:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      evolve_overwrite_partitioning_removed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      evolve_with_append_reversed:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      evolve_with_append_usual:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      feed_filters:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      feed_identity:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      feed_mapped_id:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      feed_mapped_name:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      feed_minimal_removes:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      feed_partitions_flat:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      feed_partitions_hive:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      feed_partitions_misleading:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      feed_typed_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      generated_columns:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v1_append, v1_append.on_dat]
        supported: [v1_refuses_1, v1_refuses_1.on_dat]
      live_race_append_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_race_constraint_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_race_delete_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_race_idempotent_feed:
        unsupported: [v0_txn_append]
      live_race_idempotent_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v0_txn_append]
      live_race_merge_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_race_optimize_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_race_overwrite_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_race_protocol_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_race_schema_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_race_update_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_read_checkpoint_classic:
        unsupported: [v3_append, v3_append.on_dat]
      live_read_checkpoint_parts:
        unsupported: [v3_append, v3_append.on_dat]
      live_read_checkpoint_sidecars:
        unsupported: [v3_append, v3_append.on_dat]
      live_rival_identity:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v0_append, v0_append.on_dat]
      live_rival_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      live_rival_whole_file:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      log_empty_table_partitioned_emptied:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        wrong: [v1_append, v1_append.on_dat]
      log_empty_table_plain_emptied:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        wrong: [v1_append, v1_append.on_dat]
      log_line_order_rewrite:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      log_line_order_vector:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      log_minimal_remove:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      log_optimize:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      multi_partitioned:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      multi_partitioned_2:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      nested_types:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      op_delete_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      op_escaped_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      op_overwrite_all:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      op_overwrite_where_by_partition:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      op_rewrite_keeps_values_delete:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      op_rewrite_keeps_values_merge:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      op_rewrite_keeps_values_update:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      op_update_partition_column:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_feed_vectors_mapping_id:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_feed_vectors_mapping_name:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_id_feed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_id_timestamps:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_id_tracking:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_name_feed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_name_timestamps:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_name_tracking:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_vectors_feed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_vectors_timestamps:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_history_vectors_tracking:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_types_ntz_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_ntz_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_variant_feed:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      pair_types_variant_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_variant_name:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      pair_types_variant_vectors:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      pair_types_void_vectors:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [v0_append, v0_append.on_dat]
      pair_vectors_added_column_id:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
      pair_vectors_paths_absolute:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pair_vectors_paths_escaped:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_binary_zero_byte:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_boolean_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_boolean_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_char:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_column_name_capitals:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_column_name_dot:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_column_name_percent:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_column_name_underscore:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_column_name_unicode:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_column_order_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_column_order_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_binary:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_boolean:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_date:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_decimal:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_double:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_int:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_ntz:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_string:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_empty_is_null_timestamp:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_escaped_folder_control:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_escaped_folder_glob:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_escaped_folder_percent:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_escaped_folder_quotes:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_escaped_folder_slash:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_escaped_folder_space:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_escaped_folder_unicode:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_escaped_folder_url:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_far_times_timestamp:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_far_times_timestamp_ntz:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_float_specials_double:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_float_specials_float:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_hive_placeholder:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_many_rows:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_mapped_types_id_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_mapped_types_id_parsed:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
        error: [read_from_duckdb]
      part_mapped_types_name_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_mapped_types_name_parsed:
        note: Partition values land in the wrong column under column mapping (docs/findings.md#partition-values-land-in-the-wrong-column-under-column-mapping). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
        error: [read_from_duckdb]
      part_not_null_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_not_null_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error). A `NOT NULL` partition column stops a checkpoint (docs/findings.md#a-not-null-partition-column-stops-a-checkpoint).
        crash: [v0_append, v0_append.on_dat]
        error: [v1_checkpoint, v1_checkpoint.on_dat]
      part_null_in_checkpoint_empty_classic:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_null_in_checkpoint_empty_sidecar:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_null_in_checkpoint_json_classic:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_null_in_checkpoint_json_sidecar:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_null_lookalikes:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_pruning:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_row_moves:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_stored_in_file:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_string_verbatim_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_string_verbatim_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_timestamp_zoneless:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_binary_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_binary_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_byte_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_byte_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_date_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_date_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_decimal_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_decimal_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_double_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_double_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_float_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_float_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_int_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_int_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_long_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_long_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_ntz_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_ntz_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_short_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_short_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_string_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_string_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_timestamp_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_timestamp_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_wide_decimal_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_type_wide_decimal_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_values_from_log_misleading:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_values_from_log_random_prefix:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_empty:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_null:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_punctuation:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_rewrite_percent:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table).
        wrong: [v0_append, v0_append.on_dat]
      part_write_rewrite_space:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table).
        wrong: [v0_append, v0_append.on_dat]
      part_write_rewrite_timestamp:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table).
        wrong: [v0_append, v0_append.on_dat]
      part_write_rewrite_unicode:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table).
        wrong: [v0_append, v0_append.on_dat]
      part_write_types_binary:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_types_date:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_types_decimal:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_types_double:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_types_fraction:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_types_ntz:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      part_write_types_timestamp:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      partitioned_with_null:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      path_absolute_encoded_checkpoint:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error). Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        crash: [v0_append, v0_append.on_dat]
        error: [read_from_duckdb]
      path_absolute_encoded_commits:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error). Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        crash: [v0_append, v0_append.on_dat]
        error: [read_from_duckdb]
      path_absolute_plain_checkpoint:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error). Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        crash: [v0_append, v0_append.on_dat]
        error: [read_from_duckdb]
      path_absolute_plain_commits:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error). Absolute paths of data files fail (docs/findings.md#absolute-paths-of-data-files-fail).
        crash: [v0_append, v0_append.on_dat]
        error: [read_from_duckdb]
      path_encoded_everywhere_checksum:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      path_encoded_everywhere_classic:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      path_encoded_everywhere_compaction:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      path_encoded_everywhere_sidecars:
        note: An append to a partition with a space breaks the table (docs/findings.md#an-append-to-a-partition-with-a-space-breaks-the-table). An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        wrong: [v1_append, v1_append.on_dat]
        crash: [v0_append, v0_append.on_dat]
      path_encodings_everything:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      path_encodings_unicode:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      path_folders_mean_nothing_flat:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      path_folders_mean_nothing_misleading:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      path_folders_mean_nothing_random_prefix:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pq_column_order_map:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      pq_hybrid_nested:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      pq_hybrid_untouched_date:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pq_hybrid_untouched_micros:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pq_hybrid_untouched_ntz:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pq_int96_nested_map:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      pq_legacy_list_nulls:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      pq_list_layouts_arrow_lists:
        unsupported: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      pq_list_layouts_arrow_map:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v1_append]
      pq_list_layouts_legacy_lists:
        unsupported: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      pq_list_layouts_legacy_map:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v1_append]
      pq_many_nested_rows:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      pq_old_lists_hive_list_in_struct:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_maps:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_mixed:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_one_field:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_hive_three_lists:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_list_in_struct:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_maps:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_mixed:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_one_field:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_legacy_three_lists:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_list_in_struct:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_maps:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_mixed:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_one_field:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_thrift_three_lists:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_list_in_struct:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_maps:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_mixed:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_one_field:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_old_lists_unannotated_three_lists:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      pq_properties_in_checkpoint_gzip_v2:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pq_properties_in_checkpoint_uncompressed_v2:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      pq_properties_in_checkpoint_zstd:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      proto_legacy_mapping_7:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      proto_protected_cleanup:
        unsupported: [v2_append, v2_append.on_dat, v3_append, v3_append.on_dat]
      proto_protected_drop_vectors:
        unsupported: [v8_append, v8_append.on_dat]
      reference_table_2:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
      rt_materialised_id_rewrite:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      rt_materialised_id_vector:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      rt_materialised_name_rewrite:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      rt_materialised_name_vector:
        note: "Appends ignore column mapping, and the rows read back as nulls (docs/findings.md#appends-ignore-column-mapping-and-the-rows-read-back-as-nulls)."
        wrong: [v0_append, v0_append.on_dat]
      stats_log_files_compacted:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_log_files_neither:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_log_files_parts:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_log_files_sidecars:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_log_files_text:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_log_files_v2_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_required_field_one_value:
        note: A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended).
        error: [v0_append]
      stats_skip_keeps_removes_extended_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_skip_keeps_removes_extended_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_skip_keeps_removes_minimal_json:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_skip_keeps_removes_minimal_parsed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      stats_struct_nulls:
        note: A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended).
        error: [v0_append]
      stats_unbounded_types:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_char:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_lookalike_structs:
        unsupported: [v0_append, v0_append.on_dat]
      type_map_keys_array:
        unsupported: [v0_append, v0_append.on_dat]
      type_map_keys_binary:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_map_keys_date:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_map_keys_decimal:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_map_keys_long:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_map_keys_struct:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_map_nulls:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_not_null:
        unsupported: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat]
      type_ntz_beside_timestamp:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_ntz_only_nested_map:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_primitives_nested:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      type_void_changed:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps). `void` columns are refused (docs/findings.md#void-columns-are-refused).
        error: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      type_void_field:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [v0_append, v0_append.on_dat]
      type_void_json:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [v0_append, v0_append.on_dat]
      type_void_parsed:
        note: "`void` columns are refused (docs/findings.md#void-columns-are-refused)."
        error: [v0_append, v0_append.on_dat, v1_checkpoint, v1_checkpoint.on_dat]
      variant_added:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v2_append, v2_append.on_dat]
      variant_encodings:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_feed:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_in_collections_lists:
        unsupported: [v0_append, v0_append.on_dat]
      variant_in_collections_map:
        unsupported: [v0_append, v0_append.on_dat]
      variant_layout_reversed_annotated:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_layout_reversed_plain:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_layout_schema_annotated:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_layout_schema_plain:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_nested_array:
        unsupported: [v0_append, v0_append.on_dat]
      variant_nested_map:
        unsupported: [v0_append, v0_append.on_dat]
      variant_nested_struct:
        unsupported: [v0_append, v0_append.on_dat]
      variant_preview_alone:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_preview_with_ratified:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_required_in_struct:
        unsupported: [v0_append, v0_append.on_dat]
      variant_shredded_preview_preview_type:
        note: A variant null is SQL's null (docs/findings.md#a-variant-null-is-sqls-null).
        wrong: [v0_append, v0_append.on_dat]
      variant_shredded_preview_ratified_type:
        note: A variant null is SQL's null (docs/findings.md#a-variant-null-is-sqls-null).
        wrong: [v0_append, v0_append.on_dat]
      variant_values:
        note: Variants are encoded wrongly (docs/findings.md#variants-are-encoded-wrongly). Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      variant_with_features_id:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      variant_with_features_name:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      variant_with_features_none:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      wf_append_only_legacy:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      wf_append_only_vectors:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      wf_check_added_and_dropped:
        unsupported: [v4_append, v4_append.on_dat]
      wf_check_constraints:
        unsupported: [v0_append, v0_append.on_dat]
      wf_check_special_columns_name:
        supported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
      wf_check_special_columns_none:
        unsupported: [v0_append, v0_append.on_dat]
      wf_clustered_name:
        unsupported: [v0_append, v0_append.on_dat]
      wf_defaults:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v3_append, v3_append.on_dat]
        unsupported: [v0_append, v0_append.on_dat]
      wf_generated:
        supported: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v1_refuses_1,
          v1_refuses_1.on_dat]
      wf_generated_partition:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v0_append, v0_append.on_dat, v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat]
      wf_iceberg_partitions_v1:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      wf_iceberg_partitions_v2:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      wf_identity_down:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
        supported: [v0_refuses_1, v0_refuses_1.on_dat]
      wf_identity_explicit:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v0_append, v0_append.on_dat]
      wf_identity_up:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
        supported: [v0_refuses_1, v0_refuses_1.on_dat]
      wf_invariant_legacy:
        unsupported: [v0_append, v0_append.on_dat]
      wf_invariant_listed:
        unsupported: [v0_append, v0_append.on_dat]
      wf_materialized_partitions_name:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v2_append, v2_append.on_dat]
      wf_materialized_partitions_none:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v2_append, v2_append.on_dat]
      wf_not_null:
        note: A null struct with a `NOT NULL` field cannot be appended (docs/findings.md#a-null-struct-with-a-not-null-field-cannot-be-appended).
        error: [v0_append]
      widen_after_checkpoint:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      widen_partition_date:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      widen_partition_decimal:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      widen_partition_int_decimal:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      widen_partition_int_double:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      widen_partition_int_long:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
      write_alter_the_rest:
        supported: [v3_refuses_1, v3_refuses_1.on_dat]
      write_append_only:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_apptxn_apart:
        note: A `txn` without rows is not recorded (docs/findings.md#a-txn-without-rows-is-not-recorded).
        wrong: [v3_txn_append]
      write_domains_lacking:
        note: A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain).
        wrong: [v3_checkpoint, v3_checkpoint.on_dat]
      write_domains_listed:
        note: A checkpoint brings back a removed domain (docs/findings.md#a-checkpoint-brings-back-a-removed-domain).
        wrong: [v3_checkpoint, v3_checkpoint.on_dat]
      write_files_old_lists_hive:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        wrong: [v1_append, v1_append.on_dat]
        error: [v0_append, v0_append.on_dat]
      write_files_old_lists_legacy:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        wrong: [v1_append, v1_append.on_dat]
        error: [v0_append, v0_append.on_dat]
      write_input_missing_default:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v1_append, v1_append.on_dat, v2_append, v2_append.on_dat, v2_refuses_1,
          v2_refuses_1.on_dat]
      write_input_missing_no_default:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v1_append, v1_append.on_dat, v2_append, v2_append.on_dat, v2_refuses_1,
          v2_refuses_1.on_dat]
      write_input_order_none:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        wrong: [v1_append, v1_append.on_dat]
      write_input_unfit:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      write_merge_by_source:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_merge_computed:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat, v2_refuses_3,
          v2_refuses_3.on_dat]
      write_merge_moves_partition_feed:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_merge_moves_partition_plain:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_merge_null_safe_in_partition:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_merge_partial_default:
        unsupported: [v0_append, v0_append.on_dat]
      write_merge_partial_generated:
        supported: [v1_refuses_1, v1_refuses_1.on_dat]
      write_overwrite_dynamic_mapped:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_overwrite_dynamic_plain:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_overwrite_foreign:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_schema_nested_map:
        note: Statistics go inside arrays and maps (docs/findings.md#statistics-go-inside-arrays-and-maps).
        error: [v0_append, v0_append.on_dat]
      write_truncate_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_vacuum_in_use:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat]
      write_variant_default:
        crash: [v1_append, v1_append.on_dat]
      write_variant_limits:
        note: Variants are shredded without the feature (docs/findings.md#variants-are-shredded-without-the-feature).
        wrong: [v0_append, v0_append.on_dat]
      write_zorder_partitions:
        note: An append to two partitions is an internal error (docs/findings.md#an-append-to-two-partitions-is-an-internal-error).
        crash: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
writers_on_s3:
  duckdb:
    unsupported: [catalogManaged]
    tables:
      catalog_partitions:
        unsupported: [v1_append, v1_append.on_dat]
      catalog_schema_change:
        unsupported: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
live:
  duckdb:
    unsupported: [alter, append+generatedColumns, append+timestampNtz, cdf, delete,
      generatedColumns+txn_append, merge, optimize, overwrite, restore, timestamp, update,
      vacuum, variantShredding]
    tables:
      apptxn_latest_wins:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      catalog_live_reply_lost_accepted:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [live_append_then_down]
      catalog_live_reply_lost_conflict:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [live_append, live_append_then_down, live_append_twice_lost]
      catalog_live_reply_lost_published:
        note: A lost reply makes a writer delete its committed file (docs/findings.md#a-lost-reply-makes-a-writer-delete-its-committed-file).
        wrong: [live_append, live_append_then_down, live_append_twice_lost]
      catalog_live_rival_held:
        unsupported: [live_same_batch_twice]
      catalog_live_rival_published:
        unsupported: [live_same_batch_twice]
      catalog_live_rival_unpublished:
        unsupported: [live_same_batch_twice]
      catalog_live_store_fault:
        unsupported: [live_listing_fails, live_staged_commit_fails, live_staged_commit_is_cut]
      ckpt_only_newer:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      cm_switched_on:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
        unsupported: [refresh_failed_write, refresh_write]
      compact_overlapping:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      crc_with_features:
        wrong: [sweep_read]
      dv_one_row_updated_twice:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      evolve_after_checkpoint:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      feed_merge:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      live_fault_kill:
        crash: [live_append_at_commit, live_append_at_listing, live_append_at_log,
          live_append_at_upload, live_append_between_uploads]
      live_fault_lost_reply_partitions:
        crash: [live_append, live_append_every_reply]
      live_fault_outage:
        crash: [live_append_commit_fails, live_append_commit_throttled, live_append_listing_fails,
          live_append_second_page_fails, live_append_second_upload_fails,
          live_append_uploads_fail]
      live_rival_identity:
        note: An insert's list of columns is ignored (docs/findings.md#an-inserts-list-of-columns-is-ignored).
        crash: [live_append_meets_append]
      live_rival_rules:
        supported: [live_append_meets_mapping]
      live_sweep_cleaned:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      live_sweep_plain:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      live_sweep_tracking:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      live_sweep_vectors:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      log_optimize:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      log_restore:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      op_delete_partitions:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      op_merge_across_partitions:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      op_overwrite_all:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      pair_clustering_vectors:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      part_row_moves:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      path_encoded_everywhere_checksum:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      path_encoded_everywhere_classic:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      pq_codec_gzip:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      pq_codec_lz4:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      proto_upgrades:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      rt_merge:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      stats_write_long_strings:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      travel_enabled_midway:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      type_char:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      variant_added:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced, sweep_append]
      wf_generated:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      widen_date:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      with_checkpoint:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      write_alter_the_rest:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
      write_append_only:
        note: A replaced table is read with the old table's schema (docs/findings.md#a-replaced-table-is-read-with-the-old-tables-schema).
        wrong: [refresh_replaced]
