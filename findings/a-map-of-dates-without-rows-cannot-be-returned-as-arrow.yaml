title: A map of dates without rows cannot be returned as Arrow
kind: refusal
rank: 1060
shows: still
rules: [schema.primitives]
spec: specs/types/type_map_of_dates_no_rows.yaml
command: dat test --engine daft --only type_map_of_dates_no_rows/read_latest
text: |
  A table without rows still has the types of its columns. Daft should return an empty result, but its `to_arrow` fails
  with "expected Date32 got Int32". Timestamps do the same, as keys or as values.
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        type_map_of_dates_no_rows: [read_latest]
      writers:
        type_map_of_dates_no_rows: [read_from_daft]
