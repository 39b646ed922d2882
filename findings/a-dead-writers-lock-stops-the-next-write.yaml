title: A dead writer's lock stops the next write
kind: disputed
rank: 1770
shows: live
rules: [log.versions]
spec: specs/live/live_sweep_plain.yaml
command: dat test --live --engine trino --level should --only live_sweep_plain/sweep_append.commit.kill
text: |
  Trino puts a lock file in the log's folder before it commits. If it dies there, the lock stays, and is set to expire
  after five minutes. The next write fails with "Failed to write Delta Lake transaction log entry". The table is unharmed,
  so the failure is advisory.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    advisory:
      live:
        apptxn_latest_wins: [sweep_append.commit.kill]
        compact_overlapping: [sweep_append.commit.kill]
        evolve_after_checkpoint: [sweep_append.commit.kill]
        live_fault_kill: [live_append_at_commit, live_delete_at_commit,
          live_merge_at_commit, live_optimize_at_commit, live_update_at_commit]
        live_sweep_cleaned: [sweep_append.commit.kill]
        live_sweep_plain: [sweep_append.commit.kill]
        log_optimize: [sweep_optimize.commit.kill]
        op_delete_partitions: [sweep_delete.commit.kill]
        op_merge_across_partitions: [sweep_merge.commit.kill]
        part_row_moves: [sweep_update.commit.kill]
        path_encoded_everywhere_checksum: [sweep_delete.commit.kill]
        path_encoded_everywhere_classic: [sweep_delete.commit.kill]
        pq_codec_gzip: [sweep_append.commit.kill]
        pq_codec_lz4: [sweep_append.commit.kill]
        stats_write_long_strings: [sweep_append.commit.kill]
        type_char: [sweep_delete.commit.kill]
