title: Checkpoints are found only through `_last_checkpoint`
kind: refusal
rank: 1600
shows: still
rules: [lastckpt.hint]
spec: specs/checkpoints/ckpt_hint_absent.yaml
command: dat test --engine trino --only ckpt_hint_absent_classic/read_latest
text: |
  `_last_checkpoint` only says where to start listing the log, so a reader must manage without it. The table has 5 rows, but Trino
  fails with "Metadata not found in transaction log".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        ckpt_cleanup_interrupted_0: [read_latest, read_latest.count, snapshot_latest]
        ckpt_hint_absent_classic: [read_latest, read_latest.count, snapshot_latest]
        ckpt_hint_absent_parts: [read_latest, read_latest.count, snapshot_latest]
        ckpt_newer_of_other_kind_parts: [read_latest, read_latest.count,
          snapshot_latest]
        ckpt_several_at_one_version_classic_parts_unchanged: [read_latest,
          read_latest.count, snapshot_latest]
        ckpt_several_at_one_version_two_three_parts_unchanged: [read_latest,
          read_latest.count, snapshot_latest]
        ckpt_whole_beside_unfinished_classic: [read_latest, read_latest.count,
          snapshot_latest]
        ckpt_whole_beside_unfinished_parts: [read_latest, read_latest.count,
          snapshot_latest]
