title: A null passes a constraint
kind: wrong-write
rank: 1810
shows: s3
rules: [check.enforce, invariant.enforce]
spec: specs/writer_features/wf_check_constraints.yaml
command: dat test --writer --store s3 --engine trino --only wf_check_constraints/v0_refuses_3
text: |
  A constraint must be true of every row, and null is not true. Trino refuses 0 under the constraint `id > 0`, but commits
  a null. It does the same under an invariant (`wf_invariant_legacy`).
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      writers_on_s3:
        wf_check_constraints: [v0_refuses_3]
