title: A negative `txn` version comes back unsigned
kind: wrong-answer
rank: 250
shows: still
rules: [txn.fields]
spec: specs/transactions/apptxn_edges.yaml
command: dat test --engine duckdb --only apptxn_edges/snapshot_latest.txn
text: |
  The version in a `txn` action is a long, and so may be negative. DuckDB returns 18446744073709551615 for -1. No long
  holds that number, so the check's outcome is `crash`.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        apptxn_edges: [snapshot_latest.txn]
