title: Two-level Parquet lists are read as nulls
kind: wrong-answer
rank: 70
shows: still
rules: [parquet.nested]
spec: specs/parquet/pq_list_layouts.yaml
command: dat test --engine duckdb --only pq_list_layouts_legacy_required/read_latest
text: |
  A list in Parquet may have two levels or three. DuckDB reads the two-level list `[1, 2]` as `[null, null]`, although its
  `read_parquet` reads the same file rightly. It does the same with Hive's three-level lists
  (`pq_old_lists_hive_one_field`), and on `pq_legacy_list_nulls` it gives an internal error. The Java kernel returns null
  for a list of structs whose one field is a list (`pq_old_lists_legacy_list_in_struct`).
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        cm_nested_id_legacy_lists: [read_by_inner_field, read_latest]
        cm_nested_name_legacy_lists: [read_by_inner_field, read_latest]
        cm_two_level_lists_id: [read_latest]
        cm_two_level_lists_name: [read_latest]
        pq_legacy_list_nulls: [read_latest]
        pq_list_layouts_legacy_lists: [read_latest]
        pq_list_layouts_legacy_map: [read_latest]
        pq_list_layouts_legacy_one_field: [read_latest]
        pq_list_layouts_legacy_optional: [read_latest]
        pq_list_layouts_legacy_required: [read_latest]
        pq_list_layouts_legacy_two_fields: [read_latest]
        pq_old_lists_hive_list_in_struct: [read_latest]
        pq_old_lists_hive_maps: [read_latest]
        pq_old_lists_hive_mixed: [read_latest]
        pq_old_lists_hive_one_field: [read_latest]
        pq_old_lists_hive_three_lists: [read_latest]
        pq_old_lists_legacy_list_in_struct: [read_latest]
        pq_old_lists_legacy_maps: [read_latest]
        pq_old_lists_legacy_mixed: [read_latest]
        pq_old_lists_legacy_one_field: [read_latest]
        pq_old_lists_legacy_three_lists: [read_latest]
        pq_old_lists_thrift_list_in_struct: [read_latest]
        pq_old_lists_thrift_maps: [read_latest]
        pq_old_lists_thrift_mixed: [read_latest]
        pq_old_lists_thrift_one_field: [read_latest]
        pq_old_lists_thrift_three_lists: [read_latest]
        pq_old_lists_unannotated_list_in_struct: [read_latest]
        pq_old_lists_unannotated_one_field: [read_latest]
        write_files_old_lists_hive: [read_latest]
        write_files_old_lists_legacy: [read_latest]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        pq_old_lists_legacy_list_in_struct: [read_latest]
        pq_old_lists_thrift_list_in_struct: [read_latest]
