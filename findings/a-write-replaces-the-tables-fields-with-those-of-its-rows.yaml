title: A write replaces the table's fields with those of its rows
kind: wrong-write
rank: 480
shows: still
rules: [meta.replace, schema.field]
spec: specs/writes/write_schema_columns.yaml
command: dat test --writer --engine delta-rs --only write_schema_columns/v1_refuses_1
text: |
  A write that merges schemas only adds to the table's, and an overwrite that does not replace the schema leaves it alone.
  When its rows' `id` is nullable, a schema merge in delta-rs takes `NOT NULL` off the table's `id`, and accepts a null in
  that same write. Daft's plain overwrite drops both `NOT NULL` and comments (`write_input_nullable/v2_overwrite`).

  Sail's schema merge drops comments (`write_schema_the_rest/v2_append`). It also adds a column as `NOT NULL` if the rows
  have it so, and then reads 0 for that column in the older rows.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        write_schema_columns: [v1_append, v1_append.on_dat, v1_refuses_1,
          v1_refuses_1.on_dat, v2_overwrite, v2_overwrite.on_dat]
  polars:
    version: 2.2.0
    project: delta-rs
    checks:
      writers:
        write_schema_columns: [v1_append, v1_append.on_dat, v1_refuses_1,
          v1_refuses_1.on_dat, v2_overwrite, v2_overwrite.on_dat]
  daft:
    version: 0.7.26
    project: Daft
    checks:
      writers:
        write_input_nullable: [v2_overwrite, v2_overwrite.on_dat, v2_refuses_1,
          v2_refuses_1.on_dat, v2_refuses_2, v2_refuses_2.on_dat, v2_refuses_3,
          v2_refuses_3.on_dat]
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        write_schema_the_rest: [v1_append, v1_append.on_dat, v2_append,
          v2_append.on_dat]
