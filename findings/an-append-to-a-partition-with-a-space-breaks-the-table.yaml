title: An append to a partition with a space breaks the table
kind: wrong-write
rank: 410
shows: still
rules: [path.uri]
spec: specs/partitions/part_write_rewrite.yaml
command: dat test --writer --engine duckdb --only part_write_rewrite_space/v0_append
text: |
  A path in the log is decoded once. The partition's folder is `p=a%20b`, so the log should have `p=a%2520b`. DuckDB
  writes `p=a%20b`, and then cannot find the file itself.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      writers:
        ckpt_partition_types_classic: [v1_append, v1_append.on_dat]
        ckpt_partition_types_json: [v1_append, v1_append.on_dat]
        ckpt_partition_types_json_sidecars: [v1_append, v1_append.on_dat]
        ckpt_partition_types_parquet_sidecars: [v1_append, v1_append.on_dat]
        ckpt_partition_types_parts: [v1_append, v1_append.on_dat]
        part_write_rewrite_percent: [v0_append, v0_append.on_dat]
        part_write_rewrite_space: [v0_append, v0_append.on_dat]
        part_write_rewrite_timestamp: [v0_append, v0_append.on_dat]
        part_write_rewrite_unicode: [v0_append, v0_append.on_dat]
        path_encoded_everywhere_checksum: [v1_append, v1_append.on_dat]
        path_encoded_everywhere_classic: [v1_append, v1_append.on_dat]
        path_encoded_everywhere_compaction: [v1_append, v1_append.on_dat]
        path_encoded_everywhere_sidecars: [v1_append, v1_append.on_dat]
    advisory:
      writers:
        part_timestamp_zoneless: [v1_append, v1_append.on_dat]
