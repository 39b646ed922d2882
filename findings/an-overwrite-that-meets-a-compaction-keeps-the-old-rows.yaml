title: An overwrite that meets a compaction keeps the old rows
kind: wrong-write
rank: 1780
shows: live
rules: [replay.files]
spec: specs/live/live_race_overwrite.yaml
command: dat test --live --engine daft --only live_race_overwrite_plain/live_all_meets_optimize
text: |
  An overwrite must leave none of the rows that it was to replace. If a rival compacts the table just before the commit,
  Daft removes only the files that it first saw and reports success. The old rows live on in the compacted file. It also
  misses a row that a rival's merge inserts. Daft leaves this to delta-rs 1.6.6, which does the same by itself. Version
  1.8.0 refuses both writes.
engines:
  daft:
    version: 0.7.26
    project: delta-rs
    old: true
    checks:
      live:
        live_race_overwrite_feed: [live_all_meets_merge, live_all_meets_optimize]
        live_race_overwrite_partitions: [live_all_meets_merge, live_all_meets_optimize]
        live_race_overwrite_plain: [live_all_meets_merge, live_all_meets_optimize]
        live_race_overwrite_vectors: [live_all_meets_merge, live_all_meets_optimize]
