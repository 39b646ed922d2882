title: Creating a table with deletion vectors and V2 checkpoints panics
kind: crash
rank: 790
shows: still
rules: [protocol.reader-subset]
spec: specs/checkpoints/ckpt_v2_policy_with_vectors.yaml
command: dat test --writer --engine delta-rs --only ckpt_v2_policy_with_vectors/create
text: |
  Every reader feature must be listed as a writer feature too. delta-rs puts `v2Checkpoint` in `readerFeatures` alone, and
  panics with "Failed to convert Protocol to a kernel implementation".
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        ckpt_v2_policy_with_vectors: [create]
        live_rival_upkeep_vectors: [create]
