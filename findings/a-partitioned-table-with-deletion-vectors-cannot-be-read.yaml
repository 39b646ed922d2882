title: A partitioned table with deletion vectors cannot be read
kind: refusal
rank: 1610
shows: still
rules: [dv.apply]
spec: specs/deletion_vectors/dv_partitioned.yaml
command: dat test --engine trino --only dv_partitioned_root/read_latest
text: |
  Deletion vectors apply in a partitioned table as in any other. On such a table, Trino fails with "Index 2 out of bounds
  for length 2".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        cm_delete_with_vectors_id: [read_filtered, read_latest]
        cm_delete_with_vectors_name: [read_filtered, read_latest]
        crc_with_features: [read_latest]
        dv_partitioned_prefix: [read_cities, read_latest, read_one_city]
        dv_partitioned_root: [read_cities, read_latest, read_one_city]
        log_line_order_vector: [read_latest]
        pair_feed_vectors_mapping_id: [read_latest]
        pair_feed_vectors_mapping_name: [read_latest]
        pair_history_vectors_feed: [read_latest]
        pair_history_vectors_timestamps: [read_latest]
        pair_history_vectors_tracking: [read_latest]
        pair_vectors_added_column_id: [read_latest, read_only_the_new]
        pair_vectors_paths_escaped: [read_latest]
        rt_compacted: [read_latest]
        write_merge_moves_partition_feed: [read_latest]
        write_merge_row_ids_vectors: [read_latest]
      live:
        crc_with_features: [sweep_read]
