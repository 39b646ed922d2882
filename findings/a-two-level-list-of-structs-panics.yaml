title: A two-level list of structs panics
kind: crash
rank: 770
shows: still
rules: [parquet.nested]
spec: specs/parquet/pq_list_layouts.yaml
command: dat test --engine daft --only pq_list_layouts_legacy_one_field/read_latest
text: |
  A list in Parquet may have two levels or three. On a two-level list of structs, Daft panics with "Expected infallible
  creation of GenericListArray".
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        cm_two_level_lists_id: [read_latest, read_latest.count]
        cm_two_level_lists_name: [read_latest, read_latest.count]
        pq_list_layouts_legacy_one_field: [read_latest]
        pq_list_layouts_legacy_two_fields: [read_latest]
        pq_old_lists_legacy_list_in_struct: [read_latest]
        pq_old_lists_legacy_mixed: [read_latest]
        pq_old_lists_legacy_one_field: [read_latest]
        pq_old_lists_thrift_list_in_struct: [read_latest]
        pq_old_lists_thrift_mixed: [read_latest]
        pq_old_lists_thrift_one_field: [read_latest]
