title: A listing that is cut short is not tried again
kind: disputed
rank: 1410
shows: live
rules: [log.versions]
spec: specs/live/live_sweep_plain.yaml
command: dat test --live --engine deltalake --level should --only live_sweep_plain/sweep_read.listing.cut
text: |
  The crate `object_store` repeats a request that the store answers with an error. It does not repeat a listing whose body
  ends early, so one broken connection fails the whole read or write with "Error getting list response body". Every engine
  that lists the log through that crate has this failure.
engines:
  deltalake:
    version: 1.1.5
    project: object_store
    advisory:
      live:
        apptxn_latest_wins: [sweep_read.listing.cut]
        ckpt_only_newer: [sweep_read.listing.cut]
        cm_switched_on: [sweep_read.listing.cut]
        compact_overlapping: [sweep_read.listing.cut]
        crc_with_features: [sweep_read.listing.cut]
        dv_one_row_updated_twice: [sweep_read.listing.cut]
        evolve_after_checkpoint: [sweep_read.listing.cut]
        feed_merge: [sweep_cdf.listing.cut, sweep_read.listing.cut]
        live_read_log: [live_listing_cut]
        live_sweep_cleaned: [sweep_read.listing.cut]
        live_sweep_plain: [sweep_read.listing.cut]
        live_sweep_tracking: [sweep_read.listing.cut]
        live_sweep_vectors: [sweep_cdf.listing.cut, sweep_read.listing.cut]
        log_optimize: [sweep_read.listing.cut]
        log_restore: [sweep_read.listing.cut]
        op_delete_partitions: [sweep_read.listing.cut]
        op_merge_across_partitions: [sweep_read.listing.cut]
        op_overwrite_all: [sweep_read.listing.cut]
        pair_clustering_vectors: [sweep_read.listing.cut]
        part_row_moves: [sweep_read.listing.cut]
        path_encoded_everywhere_checksum: [sweep_read.listing.cut]
        path_encoded_everywhere_classic: [sweep_read.listing.cut]
        pq_codec_gzip: [sweep_read.listing.cut]
        pq_codec_lz4: [sweep_read.listing.cut]
        proto_upgrades: [sweep_read.listing.cut]
        rt_merge: [sweep_read.listing.cut]
        stats_write_long_strings: [sweep_read.listing.cut]
        travel_enabled_midway: [sweep_read.listing.cut]
        type_char: [sweep_read.listing.cut]
        variant_added: [sweep_read.listing.cut]
        wf_generated: [sweep_read.listing.cut]
        widen_date: [sweep_read.listing.cut]
        with_checkpoint: [sweep_read.listing.cut]
        write_alter_the_rest: [sweep_read.listing.cut]
        write_append_only: [sweep_read.listing.cut]
  delta-rs:
    version: 1.8.0
    project: object_store
    advisory:
      live:
        apptxn_latest_wins: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        ckpt_only_newer: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        cm_switched_on: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        compact_overlapping: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        crc_with_features: [sweep_read.listing.cut]
        dv_one_row_updated_twice: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        evolve_after_checkpoint: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        feed_merge: [sweep_cdf.listing.cut, sweep_checkpoint.listing.cut,
          sweep_read.listing.cut, sweep_vacuum.listing.cut]
        live_read_log: [live_listing_cut]
        live_sweep_cleaned: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        live_sweep_plain: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        live_sweep_tracking: [sweep_read.listing.cut]
        live_sweep_vectors: [sweep_cdf.listing.cut, sweep_checkpoint.listing.cut,
          sweep_read.listing.cut, sweep_vacuum.listing.cut]
        log_optimize: [sweep_checkpoint.listing.cut, sweep_optimize.listing.cut,
          sweep_read.listing.cut, sweep_vacuum.listing.cut]
        log_restore: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        op_delete_partitions: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        op_merge_across_partitions: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        op_overwrite_all: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        pair_clustering_vectors: [sweep_read.listing.cut]
        part_row_moves: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        path_encoded_everywhere_checksum: [sweep_checkpoint.listing.cut,
          sweep_read.listing.cut, sweep_vacuum.listing.cut]
        path_encoded_everywhere_classic: [sweep_checkpoint.listing.cut,
          sweep_read.listing.cut, sweep_vacuum.listing.cut]
        pq_codec_gzip: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        pq_codec_lz4: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        proto_upgrades: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        rt_merge: [sweep_read.listing.cut]
        stats_write_long_strings: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        travel_enabled_midway: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        type_char: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        variant_added: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        wf_generated: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        with_checkpoint: [sweep_checkpoint.listing.cut, sweep_read.listing.cut,
          sweep_vacuum.listing.cut]
        write_alter_the_rest: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
        write_append_only: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
  duckdb:
    version: 1.5.5
    project: object_store
    advisory:
      live:
        live_sweep_plain: [sweep_append.listing.cut, sweep_read.listing.cut]
        write_alter_the_rest: [sweep_read.listing.cut]
        write_append_only: [sweep_checkpoint.listing.cut, sweep_read.listing.cut]
  polars:
    version: 2.2.0
    project: object_store
    advisory:
      live:
        live_sweep_plain: [sweep_read.listing.cut]
        write_append_only: [sweep_read.listing.cut]
  daft:
    version: 0.7.26
    project: object_store
    advisory:
      live:
        apptxn_latest_wins: [sweep_read.listing.cut]
        ckpt_only_newer: [sweep_read.listing.cut]
        compact_overlapping: [sweep_read.listing.cut]
        evolve_after_checkpoint: [sweep_read.listing.cut]
        feed_merge: [sweep_read.listing.cut]
        live_read_log: [live_listing_cut]
        live_sweep_cleaned: [sweep_read.listing.cut]
        live_sweep_plain: [sweep_read.listing.cut]
        live_sweep_tracking: [sweep_read.listing.cut]
        log_optimize: [sweep_read.listing.cut]
        log_restore: [sweep_read.listing.cut]
        op_delete_partitions: [sweep_read.listing.cut]
        op_merge_across_partitions: [sweep_read.listing.cut]
        op_overwrite_all: [sweep_read.listing.cut]
        part_row_moves: [sweep_read.listing.cut]
        path_encoded_everywhere_checksum: [sweep_read.listing.cut]
        path_encoded_everywhere_classic: [sweep_read.listing.cut]
        pq_codec_gzip: [sweep_read.listing.cut]
        pq_codec_lz4: [sweep_read.listing.cut]
        rt_merge: [sweep_read.listing.cut]
        stats_write_long_strings: [sweep_read.listing.cut]
        travel_enabled_midway: [sweep_read.listing.cut]
        type_char: [sweep_read.listing.cut]
        wf_generated: [sweep_read.listing.cut]
        with_checkpoint: [sweep_read.listing.cut]
        write_append_only: [sweep_read.listing.cut]
  sail:
    version: 0.7.2
    project: object_store
    advisory:
      live:
        apptxn_latest_wins: [sweep_append.listing.cut, sweep_read.listing.cut]
        ckpt_only_newer: [sweep_overwrite.listing.cut, sweep_read.listing.cut]
        cm_switched_on: [sweep_read.listing.cut]
        compact_overlapping: [sweep_append.listing.cut, sweep_read.listing.cut]
        crc_with_features: [sweep_read.listing.cut]
        dv_one_row_updated_twice: [sweep_read.listing.cut, sweep_update.listing.cut]
        evolve_after_checkpoint: [sweep_append.listing.cut, sweep_read.listing.cut]
        feed_merge: [sweep_read.listing.cut]
        live_read_log: [live_listing_cut]
        live_sweep_cleaned: [sweep_append.listing.cut, sweep_read.listing.cut]
        live_sweep_plain: [sweep_append.listing.cut, sweep_read.listing.cut]
        live_sweep_tracking: [sweep_read.listing.cut]
        live_sweep_vectors: [sweep_read.listing.cut]
        log_optimize: [sweep_read.listing.cut]
        log_restore: [sweep_read.listing.cut]
        op_delete_partitions: [sweep_delete.listing.cut, sweep_read.listing.cut]
        op_merge_across_partitions: [sweep_merge.listing.cut, sweep_read.listing.cut]
        op_overwrite_all: [sweep_overwrite.listing.cut, sweep_read.listing.cut]
        pair_clustering_vectors: [sweep_read.listing.cut]
        part_row_moves: [sweep_read.listing.cut, sweep_update.listing.cut]
        path_encoded_everywhere_checksum: [sweep_read.listing.cut]
        path_encoded_everywhere_classic: [sweep_read.listing.cut]
        pq_codec_gzip: [sweep_append.listing.cut, sweep_read.listing.cut]
        pq_codec_lz4: [sweep_append.listing.cut, sweep_read.listing.cut]
        proto_upgrades: [sweep_delete.listing.cut, sweep_read.listing.cut]
        rt_merge: [sweep_read.listing.cut]
        stats_write_long_strings: [sweep_append.listing.cut, sweep_read.listing.cut]
        travel_enabled_midway: [sweep_append.listing.cut, sweep_read.listing.cut]
        type_char: [sweep_delete.listing.cut, sweep_read.listing.cut]
        variant_added: [sweep_append.listing.cut, sweep_read.listing.cut]
        wf_generated: [sweep_read.listing.cut]
        widen_date: [sweep_append.listing.cut, sweep_read.listing.cut]
        with_checkpoint: [sweep_overwrite.listing.cut, sweep_read.listing.cut]
        write_alter_the_rest: [sweep_read.listing.cut]
        write_append_only: [sweep_merge.listing.cut, sweep_read.listing.cut]
        write_apptxn: [sweep_append.listing.cut, sweep_read.listing.cut]
  clickhouse:
    version: 26.12.1.1
    project: object_store
    advisory:
      live:
        live_sweep_plain: [sweep_append.listing.cut, sweep_read.listing.cut]
        write_alter_the_rest: [sweep_read.listing.cut]
        write_append_only: [sweep_read.listing.cut]
