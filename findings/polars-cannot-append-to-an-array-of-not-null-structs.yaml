title: Polars cannot append to an array of `NOT NULL` structs
kind: refusal
rank: 1030
shows: still
rules: [schema.array]
spec: specs/parquet/pq_list_layouts.yaml
command: dat test --writer --engine polars --only pq_list_layouts_arrow_one_field/v0_append
text: |
  Rows without a null element fit such an array. Polars marks the elements of every list as nullable, and delta-rs then
  fails with "Unsupported CAST from LargeList(Struct". It takes the same rows if their Arrow type says that no element is
  null, and it does cast a list of integers.
engines:
  polars:
    version: 2.2.0
    project: delta-rs
    checks:
      writers:
        pq_list_layouts_arrow_one_field: [v0_append, v0_append.on_dat, v1_append,
          v1_append.on_dat]
        pq_list_layouts_arrow_two_fields: [v0_append, v0_append.on_dat,
          v1_append, v1_append.on_dat]
        pq_list_layouts_legacy_one_field: [v0_append, v0_append.on_dat,
          v1_append, v1_append.on_dat]
        pq_list_layouts_legacy_two_fields: [v0_append, v0_append.on_dat,
          v1_append, v1_append.on_dat]
        pq_old_lists_hive_one_field: [v0_append, v0_append.on_dat]
        pq_old_lists_legacy_one_field: [v0_append, v0_append.on_dat]
        pq_old_lists_thrift_one_field: [v0_append, v0_append.on_dat]
        pq_old_lists_unannotated_one_field: [v0_append, v0_append.on_dat]
        type_required_in_null_element: [v0_append]
    advisory:
      writers:
        evolve_add_required_child_array: [v2_append, v2_append.on_dat]
        pq_old_lists_hive_list_in_struct: [v0_append, v0_append.on_dat]
        pq_old_lists_hive_mixed: [v0_append, v0_append.on_dat]
        pq_old_lists_legacy_list_in_struct: [v0_append, v0_append.on_dat]
        pq_old_lists_legacy_mixed: [v0_append, v0_append.on_dat]
        pq_old_lists_thrift_list_in_struct: [v0_append, v0_append.on_dat]
        pq_old_lists_thrift_mixed: [v0_append, v0_append.on_dat]
        pq_old_lists_unannotated_list_in_struct: [v0_append, v0_append.on_dat]
        pq_old_lists_unannotated_mixed: [v0_append, v0_append.on_dat]
        type_required_in_null_element: [v0_append.on_dat]
