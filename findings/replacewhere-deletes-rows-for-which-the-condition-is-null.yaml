title: '`replaceWhere` deletes rows for which the condition is null'
kind: wrong-write
rank: 400
shows: still
rules: [replay.files]
spec: specs/operations/op_overwrite_where.yaml
command: dat test --writer --engine sail --only op_overwrite_where_by_data/v1_overwrite
text: |
  An overwrite with a condition must keep the rows that do not match it. The row `(4, null)` does not match `n >= 2`, but
  Sail deletes it.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        op_overwrite_where_by_data: [v1_overwrite, v1_overwrite.on_dat]
