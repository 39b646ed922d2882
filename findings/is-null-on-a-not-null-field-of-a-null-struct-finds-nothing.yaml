title: '`IS NULL` on a `NOT NULL` field of a null struct finds nothing'
kind: wrong-answer
rank: 180
shows: still
rules: [schema.field]
spec: specs/statistics/stats_struct_nulls.yaml
command: dat test --engine sail --only stats_struct_nulls/read_required_missing
text: |
  A field's `nullable` holds only where its struct exists. The filter `r.a IS NULL` should therefore return the row whose
  `r` is null, but Sail returns nothing. Where the field has only one value in a file, `s.a = 4` also returns the row
  whose `s` is null (`stats_required_field_one_value`).
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        stats_required_field_one_value: [read_equal]
        stats_struct_nulls: [read_required_missing]
