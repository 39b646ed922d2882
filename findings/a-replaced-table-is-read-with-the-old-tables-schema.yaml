title: A replaced table is read with the old table's schema
kind: wrong-answer
rank: 320
shows: live
rules: [meta.replace]
spec: specs/live/live_sweep_plain.yaml
command: dat test --live --engine deltalake --engine duckdb --only live_sweep_plain/refresh_replaced
text: |
  When the kernel refreshes a snapshot, it does not notice that the log now belongs to another table. It reads the new
  table's files with the old table's schema, and so returns rows that neither table ever had. If the old table had the
  column `a` and the new one has only `b`, every row comes back as a null `a`. In the standard check the old table has one
  more column than the new, and the handle still returns it.
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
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
        widen_date: [refresh_replaced]
        with_checkpoint: [refresh_replaced]
        write_alter_the_rest: [refresh_replaced]
        write_append_only: [refresh_replaced]
  delta-rs:
    version: 1.8.0
    project: delta-kernel-rs
    checks:
      live:
        apptxn_latest_wins: [refresh_replaced]
        ckpt_only_newer: [refresh_replaced]
        cm_switched_on: [refresh_replaced]
        compact_overlapping: [refresh_replaced]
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
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    checks:
      live:
        apptxn_latest_wins: [refresh_replaced]
        ckpt_only_newer: [refresh_replaced]
        cm_switched_on: [refresh_replaced]
        compact_overlapping: [refresh_replaced]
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
        widen_date: [refresh_replaced]
        with_checkpoint: [refresh_replaced]
        write_alter_the_rest: [refresh_replaced]
        write_append_only: [refresh_replaced]
  polars:
    version: 2.2.0
    project: delta-kernel-rs
    checks:
      live:
        apptxn_latest_wins: [refresh_replaced]
        ckpt_only_newer: [refresh_replaced]
        cm_switched_on: [refresh_replaced]
        compact_overlapping: [refresh_replaced]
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
  clickhouse:
    version: 26.12.1.1
    project: delta-kernel-rs
    checks:
      live:
        live_sweep_plain: [refresh_replaced]
