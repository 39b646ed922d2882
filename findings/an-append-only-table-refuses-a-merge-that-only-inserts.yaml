title: An append-only table refuses a merge that only inserts
kind: refusal
rank: 1850
shows: s3
rules: [append-only]
spec: specs/writes/write_append_only.yaml
command: dat test --live --engine trino --only write_append_only/sweep_merge
text: |
  An append-only table forbids only commits that change or remove data. A merge whose one clause is `WHEN NOT MATCHED THEN
  INSERT` does neither, but Trino fails with "Cannot modify rows from a table with 'delta.appendOnly' set to true". It
  accepts an `INSERT` into the same table.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      live:
        write_append_only: [sweep_merge]
