title: A checkpoint lacks the typed partition values
kind: wrong-write
rank: 690
shows: still
rules: [ckpt.partition-parsed]
spec: specs/checkpoints/ckpt_partition_parsed.yaml
command: dat test --writer --engine kernel-java --only ckpt_partition_parsed_classic/v1_checkpoint
text: |
  With `delta.checkpoint.writeStatsAsStruct`, the checkpoint of a partitioned table must have `partitionValues_parsed`.
  The kernel accepts the property, but writes no such column.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      writers:
        all_features_at_once_id: [v2_checkpoint, v2_checkpoint.on_dat]
        all_features_at_once_name: [v2_checkpoint, v2_checkpoint.on_dat]
        ckpt_mapping_classic_id: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_mapping_classic_name: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_mapping_parquet_sidecars_id: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_mapping_parquet_sidecars_name: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_mapping_parts_id: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_mapping_parts_name: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_partition_parsed_classic: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_partition_parsed_json_sidecars: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_partition_parsed_parquet: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_partition_parsed_parts: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_widening_classic: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_widening_json_sidecars: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_widening_parquet: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_widening_parts: [v1_checkpoint, v1_checkpoint.on_dat]
        ckpt_write_not_null_partition: [v1_checkpoint, v1_checkpoint.on_dat]
        cm_crossed_partitions_checkpoint: [v2_checkpoint, v2_checkpoint.on_dat]
        evolve_overwrite_types_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_boolean_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_column_order_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_mapped_types_id_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_mapped_types_name_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_not_null_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_string_verbatim_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_binary_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_byte_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_date_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_decimal_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_double_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_float_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_int_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_long_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_ntz_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_short_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_string_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_timestamp_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        part_type_wide_decimal_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        stats_log_files_parts: [v1_checkpoint, v1_checkpoint.on_dat]
        stats_log_files_sidecars: [v1_checkpoint, v1_checkpoint.on_dat]
        stats_skip_keeps_removes_extended_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        stats_skip_keeps_removes_minimal_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
        variant_with_features_id: [v1_checkpoint, v1_checkpoint.on_dat]
        variant_with_features_name: [v1_checkpoint, v1_checkpoint.on_dat]
        variant_with_features_none: [v1_checkpoint, v1_checkpoint.on_dat]
        widen_after_checkpoint: [v0_checkpoint, v0_checkpoint.on_dat]
