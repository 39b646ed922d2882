title: An error after the commit deletes the committed file
kind: wrong-write
rank: 1760
shows: live
rules: [log.versions]
spec: specs/live/live_fault_in_doubt.yaml
command: dat test --live --engine trino --only live_fault_in_doubt/live_append_then_listing_fails
text: |
  A writer that cannot tell whether its commit was stored must keep its data files. Trino deletes them when the replies to
  its commit are errors, and when it cannot release its lock after the commit. The commit names those files, so the table
  can no longer be read.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      live:
        apptxn_latest_wins: [sweep_append.listing.fail]
        cm_switched_on: [sweep_append.listing.fail]
        compact_overlapping: [sweep_append.listing.fail]
        evolve_after_checkpoint: [sweep_append.listing.fail]
        feed_merge: [sweep_merge.listing.fail]
        live_fault_in_doubt: [live_append_then_commits_fail, live_append_then_listing_fails]
        live_fault_lost_reply_partitions: [live_append_every_reply]
        live_fault_lost_reply_plain: [live_append_every_reply]
        live_sweep_cleaned: [sweep_append.listing.fail]
        live_sweep_plain: [sweep_append.listing.fail]
        log_optimize: [sweep_optimize.listing.fail]
        op_delete_partitions: [sweep_delete.listing.fail]
        op_merge_across_partitions: [sweep_merge.listing.fail]
        part_row_moves: [sweep_update.listing.fail]
        pq_codec_gzip: [sweep_append.listing.fail]
        pq_codec_lz4: [sweep_append.listing.fail]
        stats_write_long_strings: [sweep_append.listing.fail]
        type_char: [sweep_delete.listing.fail]
