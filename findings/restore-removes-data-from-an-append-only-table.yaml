title: '`RESTORE` removes data from an append-only table'
kind: wrong-write
rank: 440
shows: still
rules: [append-only]
spec: specs/writer_features/wf_append_only.yaml
command: dat test --writer --engine delta-rs --only wf_append_only_legacy/v1_refuses_1
text: |
  No commit may change or remove the data of an append-only table, so the restore should be refused. delta-rs commits it,
  and any rows that were appended since the restored version are lost. Spark does the same, although it refuses a delete.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        wf_append_only_legacy: [v1_refuses_1, v1_refuses_1.on_dat]
        wf_append_only_vectors: [v1_refuses_1, v1_refuses_1.on_dat]
  spark:
    version: 4.2.0 with Delta 4.4.0
    project: Delta Spark
    checks:
      writers:
        wf_append_only_legacy: [v1_refuses_1, v1_refuses_1.on_dat]
        wf_append_only_vectors: [v1_refuses_1, v1_refuses_1.on_dat]
