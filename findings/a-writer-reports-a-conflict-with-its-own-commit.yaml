title: A writer reports a conflict with its own commit
kind: disputed
rank: 1390
shows: live
rules: [log.versions]
spec: specs/live/live_fault_lost_reply.yaml
command: dat test --live --engine duckdb --level should --only live_fault_lost_reply_plain/live_append
text: |
  When a commit is stored but answered with an error, the writer can read that version to see whose it is. DuckDB sends
  the commit again and reports "commit conflict", although its rows are in the table. A caller that tries again appends
  them twice. Sail reports a failure in the same way after a delete, an update, a merge or an overwrite. So does Daft
  after an overwrite, but not with delta-rs 1.8.0. When a catalog's reply is lost, Sail reports that error, even for an
  append, and does not ask whether its commit was ratified (`catalog_live_reply_lost_accepted`).
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    advisory:
      live:
        live_fault_lost_reply_plain: [live_append, live_batch]
        live_sweep_plain: [sweep_append.commit.lose_reply]
  sail:
    version: 0.7.2
    project: Sail
    advisory:
      live:
        catalog_live_reply_lost_accepted: [live_append, live_delete]
        catalog_live_reply_lost_conflict: [live_append, live_delete]
        catalog_live_reply_lost_published: [live_append, live_delete]
        ckpt_only_newer: [sweep_overwrite.commit.lose_reply]
        dv_one_row_updated_twice: [sweep_update.commit.lose_reply]
        live_fault_lost_reply_partitions: [live_delete, live_merge, live_overwrite,
          live_update]
        live_fault_lost_reply_plain: [live_delete, live_merge, live_overwrite,
          live_update]
        op_delete_partitions: [sweep_delete.commit.lose_reply]
        op_merge_across_partitions: [sweep_merge.commit.lose_reply]
        op_overwrite_all: [sweep_overwrite.commit.lose_reply]
        part_row_moves: [sweep_update.commit.lose_reply]
        proto_upgrades: [sweep_delete.commit.lose_reply]
        type_char: [sweep_delete.commit.lose_reply]
        wf_generated: [sweep_update.commit.lose_reply]
        with_checkpoint: [sweep_overwrite.commit.lose_reply]
        write_append_only: [sweep_merge.commit.lose_reply]
  daft:
    version: 0.7.26
    project: delta-rs
    old: true
    advisory:
      live:
        ckpt_only_newer: [sweep_overwrite.commit.lose_reply]
        live_fault_lost_reply_partitions: [live_overwrite]
        live_fault_lost_reply_plain: [live_overwrite]
        op_overwrite_all: [sweep_overwrite.commit.lose_reply]
        with_checkpoint: [sweep_overwrite.commit.lose_reply]
