title: A lost reply puts an append in the change feed twice
kind: wrong-write
rank: 1790
shows: live
rules: [log.versions, cdc.fallback]
spec: specs/live/live_fault_lost_reply.yaml
command: dat test --live --engine daft --only live_fault_lost_reply_plain/live_append
text: |
  When its commit is stored but answered with an error, Daft commits the same `add` again, [as Sail
  does](#an-append-is-committed-twice-after-a-lost-reply). The change feed then has the rows in both versions. Daft leaves
  this to delta-rs 1.6.6, which does the same by itself. Version 1.8.0 commits once.
engines:
  daft:
    version: 0.7.26
    project: delta-rs
    old: true
    checks:
      live:
        apptxn_latest_wins: [sweep_append.commit.lose_reply]
        compact_overlapping: [sweep_append.commit.lose_reply]
        evolve_after_checkpoint: [sweep_append.commit.lose_reply]
        live_fault_in_doubt: [live_append_then_log_fails_awhile]
        live_fault_lost_reply_partitions: [live_append]
        live_fault_lost_reply_plain: [live_append]
        live_fault_lost_reply_rival: [live_append_second_try]
        live_fault_lost_reply_vectors: [live_append]
        live_fault_retry: [live_append_commit_two_replies_lost]
        live_sweep_cleaned: [sweep_append.commit.lose_reply]
        live_sweep_plain: [sweep_append.commit.lose_reply]
        pq_codec_gzip: [sweep_append.commit.lose_reply]
        pq_codec_lz4: [sweep_append.commit.lose_reply]
        stats_write_long_strings: [sweep_append.commit.lose_reply]
        variant_added: [sweep_append.commit.lose_reply]
