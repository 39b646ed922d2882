title: Partition values written before a widening are refused
kind: refusal
rank: 910
shows: still
rules: [widen.read]
spec: specs/type_widening/widen_partition.yaml
command: dat test --engine clickhouse --engine deltalake --engine duckdb --only widen_partition_decimal/read_latest -v
text: |
  After a widening, older values are converted to the current type, and that includes partition values. These engines fail
  with the kernel's message "Failed to parse value '1.25' as 'decimal(9,4)'". The Java kernel fails in its own way on a
  widened date (`widen_partition_date`).
engines:
  clickhouse:
    version: 26.12.1.1
    project: delta-kernel-rs
    checks:
      readers:
        widen_partition_date: [read_latest, read_latest.count, read_old_value]
        widen_partition_decimal: [read_latest, read_latest.count, read_old_value]
        widen_partition_int_decimal: [read_latest, read_latest.count, read_old_value]
      writers:
        widen_partition_date: [read_from_clickhouse]
        widen_partition_decimal: [read_from_clickhouse]
        widen_partition_int_decimal: [read_from_clickhouse]
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        widen_partition_date: [read_latest, read_latest.count, read_old_value,
          snapshot_latest]
        widen_partition_decimal: [read_latest, read_latest.count, read_old_value,
          snapshot_latest]
        widen_partition_int_decimal: [read_latest, read_latest.count, read_old_value,
          snapshot_latest]
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    checks:
      readers:
        widen_partition_date: [read_latest, read_latest.count, read_old_value]
        widen_partition_decimal: [read_latest, read_latest.count, read_old_value]
        widen_partition_int_decimal: [read_latest, read_latest.count, read_old_value]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        widen_partition_date: [read_latest, read_old_value]
      writers:
        widen_partition_date: [read_from_kernel-java]
