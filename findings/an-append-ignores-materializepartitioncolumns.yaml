title: An append ignores `materializePartitionColumns`
kind: wrong-write
rank: 650
shows: still
rules: [protocol.refuse-feature, materialize.write]
spec: specs/writer_features/wf_materialized_partitions.yaml
command: dat test --writer --engine clickhouse --only wf_materialized_partitions_none/v2_append
text: |
  A writer must honour every writer feature of a table, or refuse to write. This feature puts the partition columns into
  each new data file. ClickHouse commits files without them.
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      writers:
        wf_materialized_partitions_none: [v2_append, v2_append.on_dat]
