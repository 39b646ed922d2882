title: Two checkpoints of one version fail at random
kind: refusal
rank: 1590
shows: still
rules: [ckpt.choose]
spec: specs/checkpoints/ckpt_several_at_one_version.yaml
command: dat test --engine duckdb --only ckpt_several_at_one_version_classic_parts_full
text: |
  A reader may use any complete checkpoint of a version. The table has 6 rows, but some of DuckDB's reads fail with
  "_last_checkpoint indicated that checkpoint should have 1 parts, but it has 2". The error is that of DuckDB's kernel,
  and version 0.28.1 of the kernel passes.
engines:
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        ckpt_several_at_one_version_classic_parts_full: [read_latest, read_latest.count]
        ckpt_several_at_one_version_two_three_parts_full: [read_latest,
          read_latest.count]
