title: A null struct with a `NOT NULL` field cannot be appended
kind: disputed
rank: 1360
shows: still
rules: [schema.field]
spec: specs/writer_features/wf_not_null.yaml
command: dat test --writer --engine duckdb --engine polars --level may --only wf_not_null/v0_append
text: |
  A field's `nullable` holds only where its struct exists, so the row is valid. DuckDB refuses it with "NOT NULL
  constraint failed", and Polars with "nullable is false but array contained 1 NULLs". Spark declines the row too, and the
  protocol leaves open whether a writer must take it.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      writers:
        stats_required_field_one_value: [v0_append]
        stats_struct_nulls: [v0_append]
        wf_not_null: [v0_append]
    advisory:
      writers:
        stats_required_field_one_value: [v0_append.on_dat]
        stats_struct_nulls: [v0_append.on_dat]
        wf_not_null: [v0_append.on_dat]
  polars:
    version: 2.2.0
    project: Polars
    checks:
      writers:
        stats_required_field_one_value: [v0_append]
        stats_struct_nulls: [v0_append]
        wf_not_null: [v0_append]
    advisory:
      writers:
        ckpt_write_not_null_partition: [v0_append, v0_append.on_dat]
        stats_required_field_one_value: [v0_append.on_dat]
        stats_struct_nulls: [v0_append.on_dat]
        wf_not_null: [v0_append.on_dat]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      writers:
        ckpt_write_not_null_partition: [v0_append, v0_append.on_dat]
        stats_required_field_one_value: [v0_append, v0_append.on_dat]
        stats_struct_nulls: [v0_append, v0_append.on_dat]
        type_not_null: [v0_append, v0_append.on_dat]
        wf_not_null: [v0_append, v0_append.on_dat]
