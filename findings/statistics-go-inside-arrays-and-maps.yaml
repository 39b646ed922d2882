title: Statistics go inside arrays and maps
kind: wrong-write
rank: 570
shows: still
rules: [stats.fields]
spec: specs/log/log_empty_table.yaml
command: dat test --writer --engine duckdb --only log_empty_table_plain_emptied/v1_append
text: |
  Statistics nest only as structs do, so the `nullCount` of an array is one number. DuckDB writes `{"element": 1}`. With
  values in a map, or in an array in a struct, its append fails with "Failed to cast value" (`nested_types`).
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      writers:
        dv_nested_rows: [v0_append, v0_append.on_dat]
        evolve_add_field_key: [v0_append, v0_append.on_dat, v2_append, v2_append.on_dat]
        evolve_add_field_value: [v0_append, v0_append.on_dat, v2_append,
          v2_append.on_dat]
        evolve_add_required_child_map: [v2_append, v2_append.on_dat]
        evolve_with_append_reversed: [v0_append, v0_append.on_dat]
        evolve_with_append_usual: [v0_append, v0_append.on_dat]
        log_empty_table_partitioned_emptied: [v1_append, v1_append.on_dat]
        log_empty_table_plain_emptied: [v1_append, v1_append.on_dat]
        nested_types: [v0_append, v0_append.on_dat]
        op_rewrite_keeps_values_delete: [v0_append, v0_append.on_dat]
        op_rewrite_keeps_values_merge: [v0_append, v0_append.on_dat]
        op_rewrite_keeps_values_update: [v0_append, v0_append.on_dat]
        pq_column_order_map: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat]
        pq_hybrid_nested: [v0_append, v0_append.on_dat]
        pq_int96_nested_map: [v0_append, v0_append.on_dat]
        pq_legacy_list_nulls: [v0_append, v0_append.on_dat]
        pq_list_layouts_arrow_map: [v0_append, v1_append]
        pq_list_layouts_legacy_map: [v0_append, v1_append]
        pq_many_nested_rows: [v0_append, v0_append.on_dat]
        stats_unbounded_types: [v0_append, v0_append.on_dat]
        type_char: [v0_append, v0_append.on_dat]
        type_map_keys_binary: [v0_append, v0_append.on_dat]
        type_map_keys_date: [v0_append, v0_append.on_dat]
        type_map_keys_decimal: [v0_append, v0_append.on_dat]
        type_map_keys_long: [v0_append, v0_append.on_dat]
        type_map_keys_struct: [v0_append, v0_append.on_dat]
        type_map_nulls: [v0_append, v0_append.on_dat]
        type_ntz_beside_timestamp: [v0_append, v0_append.on_dat]
        type_ntz_only_nested_map: [v0_append, v0_append.on_dat]
        type_primitives_nested: [v0_append, v0_append.on_dat]
        type_void_changed: [v2_append, v2_append.on_dat]
        write_files_old_lists_hive: [v0_append, v0_append.on_dat, v1_append,
          v1_append.on_dat]
        write_files_old_lists_legacy: [v0_append, v0_append.on_dat, v1_append,
          v1_append.on_dat]
        write_input_unfit: [v0_append, v0_append.on_dat]
        write_schema_nested_map: [v0_append, v0_append.on_dat]
    advisory:
      writers:
        pq_list_layouts_arrow_map: [v0_append.on_dat, v1_append.on_dat]
        pq_list_layouts_legacy_map: [v0_append.on_dat, v1_append.on_dat]
