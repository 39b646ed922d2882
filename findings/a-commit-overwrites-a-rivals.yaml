title: A commit overwrites a rival's
kind: wrong-write
rank: 1750
shows: live
rules: [log.no-overwrite]
spec: specs/live/live_race_append.yaml
command: dat test --live --engine trino --only live_race_append_plain/live_meets_append
text: |
  A commit file must never be replaced. Trino writes its commit to S3 with no condition, so it replaces the one that a
  rival has just made. Both writers report success, and the rival's rows are gone. Trino writes to S3 only with
  `delta.enable-non-concurrent-writes`, by which its user declares that no other engine writes at the same time.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      live:
        live_fault_after_commit: [live_append_meets_append]
        live_fault_conflict_check: [live_append_rival_cut, live_delete_rival_cut]
        live_fault_lost_reply_rival: [live_append_fails_first, live_append_finds_equal_rows,
          live_append_finds_rival, live_append_second_try, live_delete_finds_rival,
          live_killed_at_second_try, live_update_second_try]
        live_race_append_feed: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_append_partitions: [live_meets_append, live_meets_batch,
          live_meets_constraint, live_meets_delete, live_meets_merge, live_meets_optimize,
          live_meets_overwrite, live_meets_protocol, live_meets_schema,
          live_meets_update]
        live_race_append_plain: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_delete_feed: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_delete_partitions: [live_meets_append, live_meets_batch,
          live_meets_constraint, live_meets_delete, live_meets_merge, live_meets_optimize,
          live_meets_overwrite, live_meets_protocol, live_meets_schema,
          live_meets_update]
        live_race_delete_plain: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_merge_feed: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_merge_partitions: [live_meets_append, live_meets_batch,
          live_meets_constraint, live_meets_delete, live_meets_merge, live_meets_optimize,
          live_meets_overwrite, live_meets_protocol, live_meets_schema,
          live_meets_update]
        live_race_merge_plain: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_optimize_feed: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_optimize_partitions: [live_meets_append, live_meets_batch,
          live_meets_constraint, live_meets_delete, live_meets_merge, live_meets_optimize,
          live_meets_overwrite, live_meets_protocol, live_meets_schema,
          live_meets_update]
        live_race_optimize_plain: [live_meets_append, live_meets_batch,
          live_meets_constraint, live_meets_delete, live_meets_merge, live_meets_optimize,
          live_meets_overwrite, live_meets_protocol, live_meets_schema,
          live_meets_update]
        live_race_schema_feed: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_schema_partitions: [live_meets_append, live_meets_batch,
          live_meets_constraint, live_meets_delete, live_meets_merge, live_meets_optimize,
          live_meets_overwrite, live_meets_protocol, live_meets_schema,
          live_meets_update]
        live_race_schema_plain: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_update_feed: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_race_update_partitions: [live_meets_append, live_meets_batch,
          live_meets_constraint, live_meets_delete, live_meets_merge, live_meets_optimize,
          live_meets_overwrite, live_meets_protocol, live_meets_schema,
          live_meets_update]
        live_race_update_plain: [live_meets_append, live_meets_batch, live_meets_constraint,
          live_meets_delete, live_meets_merge, live_meets_optimize, live_meets_overwrite,
          live_meets_protocol, live_meets_schema, live_meets_update]
        live_rival_checkpoint_due: [live_at_2, live_at_3]
        live_rival_columns: [live_append_meets_drop, live_append_meets_rename,
          live_drop_meets_constraint, live_new_column_meets_drop, live_new_column_meets_new_column,
          live_new_column_meets_rename, live_update_meets_drop_and_add]
        live_rival_partitions: [live_deletes_apart, live_ids_cross, live_merges_insert_one_key,
          live_optimize_apart, live_rows_cross]
        live_rival_restore: [live_append_meets_restore, live_delete_meets_restore,
          live_optimize_meets_restore, live_update_meets_restore]
        live_rival_rules: [live_append_meets_mapping, live_append_meets_not_null,
          live_append_meets_partitioning, live_append_meets_tracking, live_append_meets_unknown_feature,
          live_delete_meets_append_only, live_delete_meets_feed, live_delete_meets_unknown_feature,
          live_merge_meets_feed, live_new_column_meets_mapping, live_optimize_meets_unknown_feature,
          live_update_meets_append_only, live_update_meets_feed]
        live_rival_several_plain: [live_conflict_under_checkpoint, live_conflict_under_compaction,
          live_constraint_first, live_constraint_last, live_first_conflicts,
          live_last_conflicts, live_middle_conflicts, live_none_conflicts,
          live_optimize_last_conflicts]
        live_rival_whole_file: [live_delete, live_optimize, live_update]
