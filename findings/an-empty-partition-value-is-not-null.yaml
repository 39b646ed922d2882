title: An empty partition value is not null
kind: wrong-answer
rank: 230
shows: still
rules: [partition.null-empty]
spec: specs/partitions/part_empty_is_null.yaml
command: dat test --engine clickhouse --engine deltalake --engine delta-rs --only part_empty_is_null_string/read_latest -v
text: |
  As a partition value, the empty string means null for every type. These engines return `""` for a string column, and `IS
  NULL` loses the row. The first three take partition values from delta-kernel-rs, whose source says that it keeps the
  empty string on purpose. Spark has the fault in its own code, and for other types its filters fail with
  `CAST_INVALID_INPUT`. So has the Java kernel, which also returns `false` for a boolean.
engines:
  clickhouse:
    version: 26.12.1.1
    project: delta-kernel-rs
    checks:
      readers:
        part_empty_is_null_binary: [read_latest, read_missing, read_present]
        part_empty_is_null_string: [read_latest, read_missing, read_present]
        part_null_in_checkpoint_empty_classic: [read_latest, read_missing]
        part_null_in_checkpoint_empty_sidecar: [read_latest, read_missing]
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        part_empty_is_null_binary: [read_latest, read_missing, read_present]
        part_empty_is_null_string: [read_latest, read_missing, read_present]
        part_null_in_checkpoint_empty_classic: [read_latest, read_missing]
        part_null_in_checkpoint_empty_sidecar: [read_latest, read_missing]
  delta-rs:
    version: 1.8.0
    project: delta-kernel-rs
    checks:
      readers:
        part_empty_is_null_binary: [read_latest, read_missing, read_present]
        part_empty_is_null_string: [read_latest, read_missing, read_present]
        part_null_in_checkpoint_empty_classic: [read_latest, read_missing]
        part_null_in_checkpoint_empty_sidecar: [read_latest, read_missing]
      writers:
        part_empty_is_null_binary: [read_from_delta-rs]
        part_write_empty: [read_from_delta-rs]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      readers:
        ckpt_partition_empty_text_classic: [read_nulls]
        ckpt_partition_empty_text_parquet_sidecars: [read_nulls]
        part_empty_is_null_binary: [read_latest, read_missing, read_present]
        part_empty_is_null_boolean: [read_missing, read_present]
        part_empty_is_null_date: [read_missing, read_present]
        part_empty_is_null_decimal: [read_missing, read_present]
        part_empty_is_null_double: [read_missing, read_present]
        part_empty_is_null_int: [read_missing, read_present]
        part_empty_is_null_ntz: [read_missing, read_present]
        part_empty_is_null_string: [read_latest, read_missing, read_present]
        part_empty_is_null_timestamp: [read_missing, read_present]
        part_null_in_checkpoint_empty_classic: [read_latest, read_missing]
        part_null_in_checkpoint_empty_sidecar: [read_latest, read_missing]
      writers:
        part_feed_types: [v2_delete.on_dat]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        ckpt_partition_empty_text_classic: [read_latest, read_nulls]
        ckpt_partition_empty_text_parquet_sidecars: [read_latest, read_nulls]
        part_empty_is_null_binary: [read_latest, read_missing, read_present]
        part_empty_is_null_boolean: [read_latest, read_missing, read_present]
        part_empty_is_null_date: [read_latest, read_missing, read_present]
        part_empty_is_null_decimal: [read_latest, read_missing, read_present]
        part_empty_is_null_double: [read_latest, read_missing, read_present]
        part_empty_is_null_int: [read_latest, read_missing, read_present]
        part_empty_is_null_ntz: [read_latest, read_missing, read_present]
        part_empty_is_null_string: [read_latest, read_missing, read_present]
        part_empty_is_null_timestamp: [read_latest, read_missing, read_present]
        part_null_in_checkpoint_empty_classic: [read_latest, read_missing]
        part_null_in_checkpoint_empty_sidecar: [read_latest, read_missing]
      writers:
        part_write_empty: [read_from_kernel-java]
