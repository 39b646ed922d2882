title: '`NOT NULL` is not enforced inside a struct'
kind: wrong-write
rank: 1820
shows: s3
rules: [schema.field]
spec: specs/writer_features/wf_not_null.yaml
command: dat test --writer --store s3 --engine trino --only wf_not_null/v0_refuses_2
text: |
  A field that is `NOT NULL` may hold no null while its struct is there. Trino commits such a row, and delta-rs then
  cannot read the table.
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      writers_on_s3:
        wf_not_null: [v0_refuses_2]
