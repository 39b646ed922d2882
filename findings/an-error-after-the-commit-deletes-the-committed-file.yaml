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
        live_fault_in_doubt: [live_append_then_commits_fail, live_append_then_listing_fails]
        live_fault_lost_reply_partitions: [live_append_every_reply]
        live_fault_lost_reply_plain: [live_append_every_reply]
