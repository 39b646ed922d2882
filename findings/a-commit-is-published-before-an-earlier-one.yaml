title: A commit is published before an earlier one
kind: wrong-write
rank: 740
shows: catalog
rules: [catalog.publish]
spec: specs/catalog/catalog_unpublished.yaml
command: dat test --writer --engine sail --only catalog_unpublished/v3_append
text: |
  Ratified commits must be published in the order of their versions. Sail publishes its own commit at once, and never one
  that another writer has left in the catalog. So the log has version 3 while it lacks version 2, and Sail's later writes
  do not close the gap.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        catalog_checkpoint_interval: [v3_append, v3_append.on_dat, v4_append,
          v4_append.on_dat]
        catalog_checksum_ahead_earlier: [v2_delete, v2_delete.on_dat]
        catalog_deletion_vectors: [v3_append, v3_append.on_dat]
        catalog_live_checkpoint: [v3_delete, v3_delete.on_dat]
        catalog_maintenance: [v4_delete, v4_delete.on_dat]
        catalog_partitions: [v2_append, v2_append.on_dat]
        catalog_protocol_example: [v9_append, v9_append.on_dat]
        catalog_rejected_beside_ratified: [v2_append, v2_append.on_dat]
        catalog_schema_change: [v3_append, v3_append.on_dat]
        catalog_time_travel_late: [v3_append, v3_append.on_dat]
        catalog_time_travel_prompt: [v3_append, v3_append.on_dat]
        catalog_unity_defaults: [v3_append, v3_append.on_dat]
        catalog_unpublished: [v3_append, v3_append.on_dat, v4_append, v4_append.on_dat]
        catalog_unpublished_order: [v10_delete, v10_delete.on_dat, v2_delete,
          v2_delete.on_dat, v4_append, v4_append.on_dat, v5_append, v5_append.on_dat,
          v6_append, v6_append.on_dat, v7_append, v7_append.on_dat, v8_append,
          v8_append.on_dat, v9_append, v9_append.on_dat]
        catalog_unpublished_rewrites: [v2_update, v2_update.on_dat, v3_merge,
          v3_merge.on_dat, v4_overwrite, v4_overwrite.on_dat]
      live:
        catalog_live_down_unpublished: [live_append_from_1, live_append_from_2,
          live_append_from_3, live_append_from_4, live_commit_fails, live_commit_fails_once,
          live_commit_throttled]
