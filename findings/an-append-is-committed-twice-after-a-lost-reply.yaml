title: An append is committed twice after a lost reply
kind: wrong-write
rank: 710
shows: live
rules: [log.versions, cdc.fallback]
spec: specs/live/live_fault_lost_reply.yaml
command: dat test --live --engine sail --only live_fault_lost_reply_plain/live_append
text: |
  An append that reports success must be in the log once. When its commit is stored but answered with an error, Sail takes
  that commit for a rival's, and commits the same `add` again as the next version. The latest version has the right rows,
  because the second `add` replaces the first. But both are marked as new data, so a reader that follows the commits gets
  the rows twice.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      live:
        apptxn_latest_wins: [sweep_append.commit.lose_reply]
        cm_switched_on: [sweep_append.commit.lose_reply]
        compact_overlapping: [sweep_append.commit.lose_reply]
        evolve_after_checkpoint: [sweep_append.commit.lose_reply]
        live_fault_in_doubt: [live_append_then_log_fails_awhile]
        live_fault_lost_reply_partitions: [live_append]
        live_fault_lost_reply_plain: [live_append]
        live_fault_lost_reply_rival: [live_append_second_try]
        live_fault_retry: [live_append_commit_two_replies_lost]
        live_sweep_cleaned: [sweep_append.commit.lose_reply]
        live_sweep_plain: [sweep_append.commit.lose_reply]
        pq_codec_gzip: [sweep_append.commit.lose_reply]
        pq_codec_lz4: [sweep_append.commit.lose_reply]
        stats_write_long_strings: [sweep_append.commit.lose_reply]
        travel_enabled_midway: [sweep_append.commit.lose_reply]
        variant_added: [sweep_append.commit.lose_reply]
        widen_date: [sweep_append.commit.lose_reply]
