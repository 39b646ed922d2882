title: A binary partition value is escaped twice
kind: wrong-write
rank: 600
shows: still
rules: [partition.binary]
spec: specs/partitions/part_write_types.yaml
command: dat test --writer --engine sail --engine delta-rs --engine polars --only part_write_types_binary/v0_append
text: |
  The escapes in a binary partition value are JSON's own. These engines log the bytes `hi` as `"\\u0068\\u0069"`, which
  Sail and delta-rs themselves read back as 12 bytes.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        multi_partitioned: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat,
          v2_overwrite, v2_overwrite.on_dat]
        part_binary_zero_byte: [v0_append, v0_append.on_dat]
        part_empty_is_null_binary: [v0_append, v0_append.on_dat]
        part_type_binary_json: [v0_append, v0_append.on_dat]
        part_type_binary_parsed: [v0_append, v0_append.on_dat]
        part_write_types_binary: [v0_append, v0_append.on_dat]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        multi_partitioned: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat,
          v2_overwrite, v2_overwrite.on_dat]
        part_binary_zero_byte: [v0_append, v0_append.on_dat]
        part_empty_is_null_binary: [v0_append, v0_append.on_dat]
        part_type_binary_json: [v0_append, v0_append.on_dat]
        part_type_binary_parsed: [v0_append, v0_append.on_dat]
        part_write_types_binary: [v0_append, v0_append.on_dat]
  polars:
    version: 2.2.0
    project: Polars
    checks:
      writers:
        multi_partitioned: [v0_append, v0_append.on_dat, v1_append, v1_append.on_dat,
          v2_overwrite, v2_overwrite.on_dat]
        part_binary_zero_byte: [v0_append, v0_append.on_dat]
        part_empty_is_null_binary: [v0_append, v0_append.on_dat]
        part_type_binary_json: [v0_append, v0_append.on_dat]
        part_type_binary_parsed: [v0_append, v0_append.on_dat]
        part_write_types_binary: [v0_append, v0_append.on_dat]
