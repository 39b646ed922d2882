title: Binary columns are written as Parquet strings
kind: wrong-write
rank: 640
shows: still
rules: [parquet.simple]
spec: specs/types/type_binary.yaml
command: dat test --writer --engine clickhouse --only type_binary/v0_append
text: |
  A binary column has no annotation in Parquet. ClickHouse marks the column as UTF-8 although it holds other bytes, so
  readers that check refuse the file.
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      writers:
        op_rewrite_keeps_values_delete: [v0_append, v0_append.on_dat]
        op_rewrite_keeps_values_merge: [v0_append, v0_append.on_dat]
        op_rewrite_keeps_values_update: [v0_append, v0_append.on_dat]
        stats_unbounded_types: [v0_append, v0_append.on_dat]
        type_binary: [v0_append, v0_append.on_dat]
        type_long_values: [v0_append, v0_append.on_dat]
        type_lookalike_structs: [v0_append, v0_append.on_dat]
        type_map_keys_binary: [v0_append, v0_append.on_dat]
        type_primitives_nested: [v0_append, v0_append.on_dat]
