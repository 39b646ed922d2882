title: A replaced table keeps its old row count
kind: wrong-answer
rank: 310
shows: live
rules: [replay.files]
spec: specs/live/live_sweep_plain.yaml
command: dat test --live --engine clickhouse --engine trino --only live_sweep_plain/refresh_replaced
text: |
  A table is deleted, and another is made in its place with the same version number. A handle that was open on the first
  should give the new table's rows, or an error. If a table of 3 rows gives way to one of 1 row, ClickHouse's `SELECT *`
  returns the new row, but `count(*)` still returns 3. Trino returns the old count too, keeps the old table's columns,
  and fails to read the rows.
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      live:
        live_sweep_plain: [refresh_replaced]
        write_alter_the_rest: [refresh_replaced]
        write_append_only: [refresh_replaced]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      live:
        apptxn_latest_wins: [refresh_replaced]
        ckpt_only_newer: [refresh_replaced]
        cm_switched_on: [refresh_replaced]
        compact_overlapping: [refresh_replaced]
        crc_with_features: [refresh_replaced]
        dv_one_row_updated_twice: [refresh_replaced]
        evolve_after_checkpoint: [refresh_replaced]
        feed_merge: [refresh_replaced]
        live_sweep_cleaned: [refresh_replaced]
        live_sweep_plain: [refresh_replaced]
        live_sweep_tracking: [refresh_replaced]
        live_sweep_vectors: [refresh_replaced]
        log_optimize: [refresh_replaced]
        log_restore: [refresh_replaced]
        op_delete_partitions: [refresh_replaced]
        op_merge_across_partitions: [refresh_replaced]
        op_overwrite_all: [refresh_replaced]
        pair_clustering_vectors: [refresh_replaced]
        part_row_moves: [refresh_replaced]
        path_encoded_everywhere_checksum: [refresh_replaced]
        path_encoded_everywhere_classic: [refresh_replaced]
        pq_codec_gzip: [refresh_replaced]
        pq_codec_lz4: [refresh_replaced]
        proto_upgrades: [refresh_replaced]
        rt_merge: [refresh_replaced]
        stats_write_long_strings: [refresh_replaced]
        travel_enabled_midway: [refresh_replaced]
        type_char: [refresh_replaced]
        variant_added: [refresh_replaced]
        wf_generated: [refresh_replaced]
        with_checkpoint: [refresh_replaced]
        write_alter_the_rest: [refresh_replaced]
        write_append_only: [refresh_replaced]
