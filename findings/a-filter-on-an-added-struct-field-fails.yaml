title: A filter on an added struct field fails
kind: disputed
rank: 1240
shows: still
rules: [data.missing-column]
spec: specs/schema_changes/evolve_filter_added_field.yaml
command: dat test --engine daft --level should --only evolve_filter_added_field/read_equal
text: |
  A field that a file lacks is read as null. Under a filter on such a field, Daft fails with "Field b not found in
  schema". A filter on an added `timestamp_ntz` column gives "Cannot perform comparison on types: Null, Timestamp[us]"
  (`evolve_filter_added_timestamp`).
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        evolve_after_checkpoint: [read_either]
        evolve_filter_added_field: [read_equal, read_missing, read_struct_present]
        evolve_filter_added_timestamp: [read_before]
