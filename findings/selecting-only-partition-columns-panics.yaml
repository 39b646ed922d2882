title: Selecting only partition columns panics
kind: crash
rank: 1580
shows: still
rules: [data.partition-from-log]
spec: specs/partitions/part_many_rows.yaml
command: dat test --engine deltalake --only part_many_rows/read_only_partition -v
text: |
  Partition values come from the log, so such a read takes no column from the data file. The kernel panics on it with
  "cannot use StructArray::new_unchecked if there are no fields". Version 0.32 of the kernel passes.
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        dv_partitioned_inline: [read_cities]
        dv_partitioned_prefix: [read_cities]
        dv_partitioned_root: [read_cities]
        feed_filters: [by_version_cdf]
        part_column_order_json: [read_only_partitions]
        part_column_order_parsed: [read_only_partitions]
        part_many_rows: [read_only_partition]
