title: A write that was committed is reported as failed
kind: wrong-write
rank: 720
shows: live
rules: [log.versions]
spec: specs/live/live_sweep_plain.yaml
command: dat test --live --engine delta-rs --engine daft --only live_sweep_plain/sweep_append.listing.cut
text: |
  A caller repeats a write that has failed, so an error must mean that nothing was written. After the store has confirmed
  its commit, delta-rs reads the log again. If that read fails, even through one listing that is cut short, the write
  raises the same error as if it had failed before the commit. Its rows are in the table all the same. Daft passes the
  error on, and so does Polars for some writes. For the others Polars looks for its commit, and says that the outcome is
  unknown if the log stays out of reach.

  Trino updates statistics of its own after the commit of an `INSERT`. If a listing keeps failing there, it reports
  "Failed to write Delta Lake transaction log entry", and a second try inserts the rows again.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      live:
        apptxn_latest_wins: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        ckpt_only_newer: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
        cm_switched_on: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        compact_overlapping: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        crc_with_features: [sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
        dv_one_row_updated_twice: [sweep_update.listing.cut, sweep_update.listing.fail,
          sweep_update.log.fail]
        evolve_after_checkpoint: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        feed_merge: [sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
        live_sweep_cleaned: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        live_sweep_plain: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        live_sweep_vectors: [sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
        log_restore: [sweep_restore.listing.cut, sweep_restore.listing.fail,
          sweep_restore.log.fail]
        op_delete_partitions: [sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
        op_merge_across_partitions: [sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
        op_overwrite_all: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
        part_row_moves: [sweep_update.listing.cut, sweep_update.listing.fail,
          sweep_update.log.fail]
        path_encoded_everywhere_checksum: [sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
        path_encoded_everywhere_classic: [sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
        pq_codec_gzip: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        pq_codec_lz4: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        proto_upgrades: [sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
        stats_write_long_strings: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        travel_enabled_midway: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        type_char: [sweep_delete.listing.cut, sweep_delete.listing.fail,
          sweep_delete.log.fail]
        variant_added: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        wf_generated: [sweep_update.listing.cut, sweep_update.listing.fail,
          sweep_update.log.fail]
        with_checkpoint: [sweep_overwrite.checkpoint.fail, sweep_overwrite.listing.cut,
          sweep_overwrite.listing.fail, sweep_overwrite.log.fail]
        write_append_only: [sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
  polars:
    version: 2.2.0
    project: delta-rs
    checks:
      live:
        apptxn_latest_wins: [sweep_append.listing.fail, sweep_append.log.fail]
        ckpt_only_newer: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
        cm_switched_on: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        compact_overlapping: [sweep_append.listing.fail, sweep_append.log.fail]
        evolve_after_checkpoint: [sweep_append.listing.fail, sweep_append.log.fail]
        feed_merge: [sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
        live_sweep_cleaned: [sweep_append.listing.fail, sweep_append.log.fail]
        live_sweep_plain: [sweep_append.listing.fail, sweep_append.log.fail]
        op_merge_across_partitions: [sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
        op_overwrite_all: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
        pq_codec_gzip: [sweep_append.listing.fail, sweep_append.log.fail]
        pq_codec_lz4: [sweep_append.listing.fail, sweep_append.log.fail]
        stats_write_long_strings: [sweep_append.listing.fail, sweep_append.log.fail]
        travel_enabled_midway: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        with_checkpoint: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
        write_append_only: [sweep_merge.listing.cut, sweep_merge.listing.fail,
          sweep_merge.log.fail]
  daft:
    version: 0.7.26
    project: delta-rs
    checks:
      live:
        apptxn_latest_wins: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        ckpt_only_newer: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
        compact_overlapping: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        evolve_after_checkpoint: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        live_fault_after_commit: [live_append_fails_from_third]
        live_sweep_cleaned: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        live_sweep_plain: [sweep_append.checkpoint.fail, sweep_append.listing.cut,
          sweep_append.listing.fail, sweep_append.log.fail]
        op_overwrite_all: [sweep_overwrite.listing.cut, sweep_overwrite.listing.fail,
          sweep_overwrite.log.fail]
        pq_codec_gzip: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        pq_codec_lz4: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        stats_write_long_strings: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        variant_added: [sweep_append.listing.cut, sweep_append.listing.fail,
          sweep_append.log.fail]
        with_checkpoint: [sweep_overwrite.checkpoint.fail, sweep_overwrite.listing.cut,
          sweep_overwrite.listing.fail, sweep_overwrite.log.fail]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      live:
        path_encoded_everywhere_checksum: [sweep_delete.listing.fail]
        path_encoded_everywhere_classic: [sweep_delete.listing.fail]
