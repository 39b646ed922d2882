title: A lost reply makes a writer delete its committed file
kind: wrong-write
rank: 700
shows: live
rules: [log.versions, catalog.ratify]
spec: specs/live/live_fault_lost_reply.yaml
command: dat test --live --engine clickhouse --engine duckdb --only live_fault_lost_reply_plain/live_append --only catalog_live_reply_lost_conflict/live_append
text: |
  A store can take a commit and still answer with an error. ClickHouse sends the commit again, is told that the version is
  taken, and concludes that a rival has won. It reports a conflict and deletes its data file. The commit names that file,
  so the table can no longer be read. [Live tests](live.md#a-fault-that-it-found) has the timeline.

  DuckDB does the same when a catalog ratifies its commit, answers with an error, and then answers the resend with a
  conflict (`catalog_live_reply_lost_conflict/live_append`). It also deletes the file when the catalog stays down after
  ratifying, which needs no conflict (`catalog_live_reply_lost_accepted/live_append_then_down`).
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      live:
        apptxn_latest_wins: [sweep_append.commit.lose_reply]
        compact_overlapping: [sweep_append.commit.lose_reply]
        evolve_after_checkpoint: [sweep_append.commit.lose_reply]
        live_fault_in_doubt: [live_append_then_commits_fail, live_append_then_listing_fails,
          live_append_then_log_fails, live_append_then_log_fails_awhile]
        live_fault_lost_reply_partitions: [live_append, live_append_every_reply]
        live_fault_lost_reply_plain: [live_append, live_append_every_reply]
        live_fault_lost_reply_vectors: [live_append, live_append_every_reply]
        live_fault_retry: [live_append_commit_two_replies_lost]
        live_sweep_cleaned: [sweep_append.commit.lose_reply]
        live_sweep_plain: [sweep_append.commit.lose_reply]
        live_sweep_tracking: [sweep_append.commit.lose_reply]
        pq_codec_gzip: [sweep_append.commit.lose_reply]
        pq_codec_lz4: [sweep_append.commit.lose_reply]
        stats_write_long_strings: [sweep_append.commit.lose_reply]
        travel_enabled_midway: [sweep_append.commit.lose_reply]
        widen_date: [sweep_append.commit.lose_reply]
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      live:
        catalog_live_reply_lost_accepted: [live_append_then_down]
        catalog_live_reply_lost_conflict: [live_append, live_append_then_down,
          live_append_twice_lost]
        catalog_live_reply_lost_published: [live_append, live_append_then_down,
          live_append_twice_lost]
