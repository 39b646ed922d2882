title: Some constraints stop every append
kind: refusal
rank: 1840
shows: s3
rules: [check.enforce, invariant.enforce]
spec: specs/writer_features/wf_check_special_columns.yaml
command: dat test --writer --store s3 --engine trino --only wf_check_special_columns_none/v0_append
text: |
  A row that meets the table's constraints should be accepted. Under the constraint `s.n < 10` on a struct's field, Trino
  fails with "Failed to convert Delta check constraints to Trino expression". It fails so on the invariant `n > 3` too, if
  the table lists its features by name (`wf_invariant_listed`).
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      writers_on_s3:
        wf_check_special_columns_none: [v0_append]
        wf_invariant_listed: [v0_append]
