title: A row cannot be deleted from a file without statistics
kind: refusal
rank: 1020
shows: still
rules: [dv.num-records]
spec: specs/deletion_vectors/dv_enabled_later.yaml
command: dat test --writer --engine sail --only dv_enabled_later/v2_delete.on_dat
text: |
  Statistics are optional, and a file may be older than the table's deletion vectors. A writer that gives it a vector must
  count its rows, or else rewrite it. Sail fails with "with a deletion vector requires stats.numRecords". It does so too
  if a checkpoint has that number only among its typed statistics (`stats_skip_newer_add_parsed`).
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        dv_enabled_later: [v2_delete.on_dat]
        stats_skip_newer_add_parsed: [v2_delete.on_dat]
