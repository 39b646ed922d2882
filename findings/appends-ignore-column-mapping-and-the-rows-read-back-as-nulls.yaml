title: Appends ignore column mapping, and the rows read back as nulls
kind: wrong-write
rank: 360
shows: still
rules: [cm.parquet]
spec: specs/column_mapping/cm_plain.yaml
command: dat test --writer --engine duckdb --engine daft --only cm_plain_name_both_lists/v0_append
text: |
  The data files of a mapped table use physical names and field ids, so a writer must write those or refuse. Both engines
  commit a file with display names and no ids. On a partitioned table Daft raises an error, but only after it has
  committed the file with the wrong partition key (`cm_partitions_name`).
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      writers:
        catalog_schema_change: [v0_append, v0_append.on_dat, v3_append,
          v3_append.on_dat]
        cm_plain_id_both_lists: [v0_append, v0_append.on_dat]
        cm_plain_id_writer_list: [v0_append, v0_append.on_dat]
        cm_plain_name_both_lists: [v0_append, v0_append.on_dat]
        cm_plain_name_writer_list: [v0_append, v0_append.on_dat]
        pair_types_ntz_id: [v0_append, v0_append.on_dat]
        pair_types_ntz_name: [v0_append, v0_append.on_dat]
        pair_types_variant_id: [v0_append, v0_append.on_dat]
        pair_types_variant_name: [v0_append, v0_append.on_dat]
        pair_vectors_added_column_id: [v0_append, v0_append.on_dat, v3_append,
          v3_append.on_dat]
        proto_legacy_mapping_7: [v0_append, v0_append.on_dat]
        rt_materialised_id_rewrite: [v0_append, v0_append.on_dat]
        rt_materialised_id_vector: [v0_append, v0_append.on_dat]
        rt_materialised_name_rewrite: [v0_append, v0_append.on_dat]
        rt_materialised_name_vector: [v0_append, v0_append.on_dat]
  daft:
    version: 0.7.26
    project: Daft
    checks:
      writers:
        ckpt_mapping_classic_id: [v0_append, v0_append.on_dat]
        ckpt_mapping_classic_name: [v0_append, v0_append.on_dat]
        ckpt_mapping_json_id: [v0_append, v0_append.on_dat]
        ckpt_mapping_json_name: [v0_append, v0_append.on_dat]
        ckpt_mapping_parquet_sidecars_id: [v0_append, v0_append.on_dat]
        ckpt_mapping_parquet_sidecars_name: [v0_append, v0_append.on_dat]
        ckpt_mapping_parts_id: [v0_append, v0_append.on_dat]
        ckpt_mapping_parts_name: [v0_append, v0_append.on_dat]
        cm_awkward_display_names_id: [v0_append, v0_append.on_dat]
        cm_awkward_display_names_name: [v0_append, v0_append.on_dat]
        cm_awkward_physical_names: [v0_append, v0_append.on_dat]
        cm_crossed_names_id: [v0_append, v0_append.on_dat]
        cm_crossed_names_name: [v0_append, v0_append.on_dat]
        cm_deep_id_reversed: [v0_append, v0_append.on_dat]
        cm_deep_id_schema: [v0_append, v0_append.on_dat]
        cm_deep_name_reversed: [v0_append, v0_append.on_dat]
        cm_deep_name_schema: [v0_append, v0_append.on_dat]
        cm_delete_with_vectors_id: [v0_append, v0_append.on_dat]
        cm_delete_with_vectors_name: [v0_append, v0_append.on_dat]
        cm_drop_and_add_again_id: [v0_append, v0_append.on_dat, v3_append,
          v3_append.on_dat]
        cm_drop_and_add_again_name: [v0_append, v0_append.on_dat, v3_append,
          v3_append.on_dat]
        cm_filter_beside_required_field: [v0_append, v0_append.on_dat, v1_append,
          v1_append.on_dat]
        cm_list_of_numbers: [v0_append, v0_append.on_dat]
        cm_name_ignores_ids_none: [v0_append, v0_append.on_dat]
        cm_nested_changes_id: [v0_append, v0_append.on_dat, v4_append, v4_append.on_dat]
        cm_nested_changes_name: [v0_append, v0_append.on_dat, v4_append,
          v4_append.on_dat]
        cm_nested_id: [v0_append, v0_append.on_dat]
        cm_nested_id_legacy_lists: [v0_append, v0_append.on_dat]
        cm_nested_name: [v0_append, v0_append.on_dat]
        cm_nested_name_legacy_lists: [v0_append, v0_append.on_dat]
        cm_no_column_left_id: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
        cm_no_column_left_name: [v0_append, v0_append.on_dat, v2_append,
          v2_append.on_dat]
        cm_partition_types_id_boolean: [v0_append, v0_append.on_dat]
        cm_partition_types_id_decimal: [v0_append, v0_append.on_dat]
        cm_partition_types_id_ntz: [v0_append, v0_append.on_dat]
        cm_partition_types_id_timestamp: [v0_append, v0_append.on_dat]
        cm_partition_types_name_boolean: [v0_append, v0_append.on_dat]
        cm_partition_types_name_decimal: [v0_append, v0_append.on_dat]
        cm_partition_types_name_ntz: [v0_append, v0_append.on_dat]
        cm_partition_types_name_timestamp: [v0_append, v0_append.on_dat]
        cm_partitions_id: [v0_append, v0_append.on_dat]
        cm_partitions_name: [v0_append, v0_append.on_dat]
        cm_plain_id_both_lists: [v0_append, v0_append.on_dat]
        cm_plain_id_legacy: [v0_append, v0_append.on_dat]
        cm_plain_id_writer_list: [v0_append, v0_append.on_dat]
        cm_plain_name_both_lists: [v0_append, v0_append.on_dat]
        cm_plain_name_legacy: [v0_append, v0_append.on_dat]
        cm_plain_name_writer_list: [v0_append, v0_append.on_dat]
        cm_rename_id: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
        cm_rename_name: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
        cm_reordered_id: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
        cm_reordered_name: [v0_append, v0_append.on_dat, v3_append, v3_append.on_dat]
        cm_replaced_table_id: [v0_append, v0_append.on_dat]
        cm_replaced_table_name: [v0_append, v0_append.on_dat]
        cm_sparse_ids: [v0_append, v0_append.on_dat]
        cm_switched_off: [v0_append, v0_append.on_dat]
        cm_switched_on: [v3_append, v3_append.on_dat]
        cm_two_level_lists_id: [v0_append, v0_append.on_dat]
        cm_two_level_lists_name: [v0_append, v0_append.on_dat]
        column_mapping: [v1_append, v1_append.on_dat, v3_append, v3_append.on_dat]
        feed_change_type_in_data_id: [v0_append, v0_append.on_dat, v2_append,
          v2_append.on_dat, v4_append, v4_append.on_dat]
        feed_change_type_in_data_name: [v0_append, v0_append.on_dat, v2_append,
          v2_append.on_dat, v4_append, v4_append.on_dat]
        feed_mapped_id: [v0_append, v0_append.on_dat]
        feed_mapped_name: [v0_append, v0_append.on_dat]
        live_rival_columns: [v0_append, v0_append.on_dat]
        pair_feed_vectors_mapping_id: [v0_append, v0_append.on_dat]
        pair_feed_vectors_mapping_name: [v0_append, v0_append.on_dat]
        pair_history_id_feed: [v0_append, v0_append.on_dat]
        pair_history_name_feed: [v0_append, v0_append.on_dat]
        pair_types_ntz_id: [v0_append, v0_append.on_dat]
        pair_types_ntz_name: [v0_append, v0_append.on_dat]
        pair_types_variant_id: [v0_append, v0_append.on_dat]
        pair_types_variant_name: [v0_append, v0_append.on_dat]
        pair_types_void_id: [v0_append, v0_append.on_dat]
        pair_types_void_name: [v0_append, v0_append.on_dat]
        pair_vectors_added_column_id: [v0_append, v0_append.on_dat, v3_append,
          v3_append.on_dat]
        part_mapped_types_id_json: [v0_append, v0_append.on_dat]
        part_mapped_types_id_parsed: [v0_append, v0_append.on_dat]
        part_mapped_types_name_json: [v0_append, v0_append.on_dat]
        part_mapped_types_name_parsed: [v0_append, v0_append.on_dat]
        proto_legacy_mapping_5: [v0_append, v0_append.on_dat]
        proto_legacy_mapping_7: [v0_append, v0_append.on_dat]
        proto_protected_drop_mapping: [v0_append, v0_append.on_dat]
        stats_nested_name_json: [v0_append, v0_append.on_dat]
        stats_nested_name_parsed: [v0_append, v0_append.on_dat]
        variant_with_features_id: [v0_append, v0_append.on_dat]
        variant_with_features_name: [v0_append, v0_append.on_dat]
        wf_check_special_columns_name: [v0_append, v0_append.on_dat, v0_refuses_1,
          v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
        wf_materialized_partitions_name: [v0_append, v0_append.on_dat]
        write_merge_changes_mapped: [v0_append, v0_append.on_dat]
        write_overwrite_dynamic_mapped: [v0_append, v0_append.on_dat]
        write_schema_mapped_id: [v0_append, v0_append.on_dat]
        write_schema_mapped_name: [v0_append, v0_append.on_dat]
        write_update_nested_name: [v0_append, v0_append.on_dat]
      live:
        cm_switched_on: [sweep_append]
        live_rival_columns: [live_append_meets_drop, live_append_meets_rename]
