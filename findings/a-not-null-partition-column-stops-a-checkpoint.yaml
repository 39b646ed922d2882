title: A `NOT NULL` partition column stops a checkpoint
kind: refusal
rank: 1740
shows: still
rules: [ckpt.partition-parsed]
spec: specs/partitions/part_not_null.yaml
command: dat test --writer --engine duckdb --only part_not_null_parsed/v1_checkpoint
text: |
  A checkpoint's typed partition values are null in the rows of other actions, whatever the table's schema says. With
  `delta.checkpoint.writeStatsAsStruct`, DuckDB's `CHECKPOINT` fails with "Found unmasked nulls for non-nullable
  StructArray field". The error is that of DuckDB's kernel, and delta-rs 1.8.0 writes the checkpoint.
engines:
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    old: true
    checks:
      writers:
        ckpt_write_not_null_partition: [v1_checkpoint, v1_checkpoint.on_dat]
        part_not_null_parsed: [v1_checkpoint, v1_checkpoint.on_dat]
