title: A `txn` without rows is not recorded
kind: wrong-write
rank: 510
shows: still
rules: [txn.fields]
spec: specs/writes/write_apptxn_apart.yaml
command: dat test --writer --engine duckdb --only write_apptxn_apart/v3_txn_append
text: |
  An application records its progress in a `txn`, also for a batch that has no rows. After `delta_set_transaction_version`
  and an insert of no rows, DuckDB's `COMMIT` succeeds but writes nothing, so the table keeps the earlier version.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      writers:
        write_apptxn_apart: [v3_txn_append]
