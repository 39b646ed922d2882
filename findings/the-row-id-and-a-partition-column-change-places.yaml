title: The row id and a partition column change places
kind: wrong-answer
rank: 1560
shows: still
rules: [rt.read-id, data.partition-from-log]
spec: specs/row_tracking/rt_id_before_partition_column.yaml
command: dat test --engine deltalake --only rt_id_before_partition_column/read_both -v
text: |
  A row's id and its partition values do not come from the data file's ordinary columns, so a reader must put them in
  their places. When the row id is selected before a `long` partition column, deltalake returns `(7, 0)` for the row `(0,
  7)`. A filter on that column therefore loses its rows. Version 0.32 of the kernel passes.
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        rt_id_before_partition_column: [read_both, read_filtered]
