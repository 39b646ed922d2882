title: Partition values land in the wrong column under column mapping
kind: wrong-answer
rank: 10
shows: still
rules: [cm.log-names]
spec: specs/column_mapping/cm_partitions.yaml
command: dat test --engine duckdb --only cm_partitions_name/read_latest
text: |
  Under column mapping, the log keeps partition values by physical name. DuckDB returns `("2024-01-01", 1, null)` for the
  row `(Oslo, 1, 2024-01-01)`. If a table has only one partition column, that comes back null unless it is the table's
  first column.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        all_features_at_once_id: [read_filtered, read_latest]
        all_features_at_once_name: [read_filtered, read_latest]
        ckpt_mapping_classic_id: [read_at_checkpoint, read_filtered, read_latest]
        ckpt_mapping_classic_name: [read_at_checkpoint, read_filtered, read_latest]
        ckpt_mapping_json_id: [read_at_checkpoint, read_filtered, read_latest]
        ckpt_mapping_json_name: [read_at_checkpoint, read_filtered, read_latest]
        ckpt_mapping_parquet_sidecars_id: [read_at_checkpoint, read_filtered,
          read_latest]
        ckpt_mapping_parquet_sidecars_name: [read_at_checkpoint, read_filtered,
          read_latest]
        ckpt_mapping_parts_id: [read_at_checkpoint, read_filtered, read_latest]
        ckpt_mapping_parts_name: [read_at_checkpoint, read_filtered, read_latest]
        cm_awkward_display_names_id: [read_latest, read_nested]
        cm_awkward_display_names_name: [read_latest, read_nested]
        cm_awkward_physical_names: [read_filtered, read_latest]
        cm_delete_with_vectors_id: [read_filtered, read_latest]
        cm_delete_with_vectors_name: [read_filtered, read_latest]
        cm_partition_types_id_boolean: [read_latest, read_one]
        cm_partition_types_id_decimal: [read_latest, read_one]
        cm_partition_types_id_ntz: [read_latest, read_one]
        cm_partition_types_id_timestamp: [read_latest, read_one]
        cm_partition_types_name_boolean: [read_latest, read_one]
        cm_partition_types_name_decimal: [read_latest, read_one]
        cm_partition_types_name_ntz: [read_latest, read_one]
        cm_partition_types_name_timestamp: [read_latest, read_one]
        cm_partitions_id: [read_both, read_latest]
        cm_partitions_name: [read_both, read_latest]
        cm_rename_id: [read_latest, read_new_names, read_old_names]
        cm_rename_name: [read_latest, read_new_names, read_old_names]
        crc_with_features: [read_latest]
        feed_mapped_id: [read_latest]
        feed_mapped_name: [read_latest]
        pair_feed_vectors_mapping_id: [read_latest]
        pair_feed_vectors_mapping_name: [read_latest]
        pair_history_id_feed: [read_latest]
        pair_history_id_timestamps: [read_latest]
        pair_history_id_tracking: [read_latest]
        pair_history_name_feed: [read_latest]
        pair_history_name_timestamps: [read_latest]
        pair_history_name_tracking: [read_latest]
        part_mapped_types_id_json: [read_latest, read_missing, read_ntz]
        part_mapped_types_id_parsed: [read_latest, read_missing, read_ntz]
        part_mapped_types_name_json: [read_latest, read_missing, read_ntz]
        part_mapped_types_name_parsed: [read_latest, read_missing, read_ntz]
        wf_check_special_columns_name: [read_latest]
        wf_iceberg_limits: [read_latest]
        wf_materialized_partitions_name: [read_latest, read_two_cities]
        write_input_order_name: [read_latest]
        write_overwrite_dynamic_mapped: [read_latest]
      writers:
        all_features_at_once_id: [read_from_duckdb]
        all_features_at_once_name: [read_from_duckdb]
        ckpt_mapping_classic_id: [read_from_duckdb]
        ckpt_mapping_classic_name: [read_from_duckdb]
        ckpt_mapping_json_id: [read_from_duckdb]
        ckpt_mapping_json_name: [read_from_duckdb]
        ckpt_mapping_parquet_sidecars_id: [read_from_duckdb]
        ckpt_mapping_parquet_sidecars_name: [read_from_duckdb]
        ckpt_mapping_parts_id: [read_from_duckdb]
        ckpt_mapping_parts_name: [read_from_duckdb]
        part_mapped_types_id_parsed: [read_from_duckdb]
        part_mapped_types_name_parsed: [read_from_duckdb]
