title: '`ALTER TABLE` commits and then fails on a table registered by its location'
kind: wrong-write
rank: 500
shows: still
rules: [meta.replace]
spec: specs/type_widening/widen_integers.yaml
command: dat test --writer --engine sail --only widen_integers_int_long/v1_alter.on_dat
text: |
  A statement that fails must leave the table as it was. Given `ALTER COLUMN n TYPE bigint`, Sail commits the new type and
  then fails with "column 'n' does not exist". It does the same when it sets a default (`wf_defaults`), and it unsets a
  property and then says that the property was not found (`log_metadata_replaced_no_partitions`). The changes work on a
  table that was created through the same catalog.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        ckpt_widening_classic: [v2_alter.on_dat]
        ckpt_widening_decimal_bounds: [v1_alter.on_dat]
        ckpt_widening_json_sidecars: [v2_alter.on_dat]
        ckpt_widening_parquet: [v2_alter.on_dat]
        ckpt_widening_parts: [v2_alter.on_dat]
        dv_property_off_unset: [v2_alter.on_dat]
        evolve_default_not_read: [v2_alter, v2_alter.on_dat, v4_alter, v4_alter.on_dat]
        log_metadata_replaced_no_partitions: [v1_alter.on_dat]
        log_metadata_replaced_other_partitions: [v1_alter.on_dat]
        pair_widening_id: [v1_alter.on_dat]
        pair_widening_name: [v1_alter.on_dat]
        pair_widening_vectors: [v1_alter.on_dat]
        proto_protected_drop_vectors: [v2_alter.on_dat]
        wf_defaults: [v2_alter, v2_alter.on_dat]
        widen_after_checkpoint: [v1_alter.on_dat]
        widen_chain: [v1_alter.on_dat, v3_alter.on_dat, v5_alter.on_dat,
          v7_alter.on_dat]
        widen_decimals_bytes_to_bytes: [v1_alter.on_dat]
        widen_decimals_int32_to_int64: [v1_alter.on_dat]
        widen_decimals_int64_to_bytes: [v1_alter.on_dat]
        widen_decimals_precision: [v1_alter.on_dat]
        widen_decimals_scale: [v1_alter.on_dat]
        widen_dropped: [v1_alter.on_dat]
        widen_float: [v1_alter.on_dat]
        widen_float_bounds_exact: [v1_alter.on_dat]
        widen_float_bounds_shortest: [v1_alter.on_dat]
        widen_integers_byte_int: [v1_alter.on_dat]
        widen_integers_byte_long: [v1_alter.on_dat]
        widen_integers_byte_short: [v1_alter.on_dat]
        widen_integers_int_long: [v1_alter.on_dat]
        widen_integers_short_int: [v1_alter.on_dat]
        widen_integers_short_long: [v1_alter.on_dat]
        widen_nested_element: [v1_alter.on_dat]
        widen_nested_element_value: [v1_alter.on_dat]
        widen_nested_field: [v1_alter.on_dat]
        widen_nested_field_in_array: [v1_alter.on_dat]
        widen_nested_key: [v1_alter.on_dat]
        widen_nested_value: [v1_alter.on_dat]
        widen_partition_decimal: [v1_alter.on_dat]
        widen_partition_int_decimal: [v1_alter.on_dat]
        widen_partition_int_double: [v1_alter.on_dat]
        widen_partition_int_long: [v1_alter.on_dat]
        widen_property_off: [v1_alter.on_dat]
        widen_row_groups: [v1_alter.on_dat]
        widen_to_decimal_byte: [v1_alter.on_dat]
        widen_to_decimal_int: [v1_alter.on_dat]
        widen_to_decimal_int_whole: [v1_alter.on_dat]
        widen_to_decimal_long: [v1_alter.on_dat]
        widen_to_decimal_long_whole: [v1_alter.on_dat]
        widen_to_decimal_short: [v1_alter.on_dat]
        widen_to_double_byte: [v1_alter.on_dat]
        widen_to_double_int: [v1_alter.on_dat]
        widen_to_double_short: [v1_alter.on_dat]
        write_variant_limits: [v0_refuses_3.on_dat]
    advisory:
      writers:
        widen_preview_alone: [v1_alter.on_dat, v3_alter.on_dat]
        widen_preview_with_ratified: [v1_alter.on_dat, v3_alter.on_dat]
