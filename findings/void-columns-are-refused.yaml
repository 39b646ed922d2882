title: '`void` columns are refused'
kind: refusal
rank: 850
shows: still
spec: specs/types/type_void.yaml
command: dat test --engine sail --engine trino --engine clickhouse --engine duckdb --only type_void_json/read_latest
text: |
  The protocol's section "Void Type" says that readers must return such columns as null, and no table feature is needed
  for them. Each of these engines fails on the type's name. In DuckDB the error is that of an older kernel. The Java
  kernel refuses the type on purpose.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        pair_types_void_feed: [read_latest, read_latest.count, the_delete_cdf]
        pair_types_void_id: [read_latest, read_latest.count]
        pair_types_void_name: [read_latest, read_latest.count]
        pair_types_void_vectors: [read_latest, read_latest.count]
        type_void_field: [read_latest, read_latest.count]
        type_void_json: [read_latest, read_latest.count, read_missing, read_only_void,
          read_only_void.count]
        type_void_parsed: [read_latest, read_latest.count, read_missing,
          read_only_void, read_only_void.count]
        type_void_unwritable_array: [read_latest, read_latest.count]
        type_void_unwritable_map: [read_latest, read_latest.count]
        type_void_unwritable_struct: [read_latest, read_latest.count]
      writers:
        pair_types_void_vectors: [create, v0_append, v0_append.on_dat, v1_delete,
          v1_delete.on_dat]
        type_void_changed: [create, v0_append, v0_append.on_dat, v1_alter]
        type_void_field: [create, v0_append, v0_append.on_dat]
        type_void_json: [create, v0_append, v0_append.on_dat]
        type_void_parsed: [create, v0_append, v0_append.on_dat]
    advisory:
      writers:
        type_void_changed: [v1_alter.on_dat]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        pair_types_void_feed: [read_latest, read_latest.count, the_delete_cdf]
        pair_types_void_id: [read_latest, read_latest.count]
        pair_types_void_name: [read_latest, read_latest.count]
        pair_types_void_vectors: [read_latest, read_latest.count]
        type_void_field: [read_latest, read_latest.count]
        type_void_json: [read_latest, read_latest.count, read_missing, read_only_void,
          read_only_void.count]
        type_void_parsed: [read_latest, read_latest.count, read_missing,
          read_only_void, read_only_void.count]
        type_void_unwritable_array: [read_latest, read_latest.count]
        type_void_unwritable_map: [read_latest, read_latest.count]
        type_void_unwritable_struct: [read_latest, read_latest.count]
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers:
        pair_types_void_feed: [read_latest, read_latest.count, the_delete_cdf]
        pair_types_void_id: [read_latest, read_latest.count]
        pair_types_void_name: [read_latest, read_latest.count]
        pair_types_void_vectors: [read_latest, read_latest.count]
        type_void_field: [read_latest, read_latest.count]
        type_void_json: [read_latest, read_latest.count, read_missing, read_only_void,
          read_only_void.count]
        type_void_parsed: [read_latest, read_latest.count, read_missing,
          read_only_void, read_only_void.count]
        type_void_unwritable_array: [read_latest, read_latest.count]
        type_void_unwritable_map: [read_latest, read_latest.count]
        type_void_unwritable_struct: [read_latest, read_latest.count]
      writers:
        type_void_changed: [v0_append, v0_append.on_dat]
        type_void_field: [v0_append, v0_append.on_dat]
        type_void_json: [v0_append, v0_append.on_dat]
        type_void_parsed: [v0_append, v0_append.on_dat]
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        pair_types_void_feed: [read_latest, read_latest.count]
        pair_types_void_id: [read_latest, read_latest.count]
        pair_types_void_name: [read_latest, read_latest.count]
        pair_types_void_vectors: [read_latest, read_latest.count]
        type_void_field: [read_latest, read_latest.count]
        type_void_json: [read_latest, read_latest.count, read_missing, read_only_void,
          read_only_void.count]
        type_void_parsed: [read_latest, read_latest.count, read_missing,
          read_only_void, read_only_void.count]
        type_void_unwritable_array: [read_latest, read_latest.count]
        type_void_unwritable_map: [read_latest, read_latest.count]
        type_void_unwritable_struct: [read_latest, read_latest.count]
      writers:
        pair_types_void_vectors: [v0_append, v0_append.on_dat]
        type_void_changed: [v0_append, v0_append.on_dat]
        type_void_field: [v0_append, v0_append.on_dat]
        type_void_json: [v0_append, v0_append.on_dat]
        type_void_parsed: [v0_append, v0_append.on_dat, v1_checkpoint, v1_checkpoint.on_dat]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    rule: void.omit
    checks:
      readers:
        pair_types_void_feed: [read_latest, read_latest.count]
        pair_types_void_id: [read_latest, read_latest.count]
        pair_types_void_name: [read_latest, read_latest.count]
        pair_types_void_vectors: [read_latest, read_latest.count]
        type_void_field: [read_latest, read_latest.count]
        type_void_json: [read_latest, read_latest.count, read_missing, read_only_void,
          read_only_void.count]
        type_void_parsed: [read_latest, read_latest.count, read_missing,
          read_only_void, read_only_void.count]
        type_void_unwritable_array: [read_latest, read_latest.count]
        type_void_unwritable_map: [read_latest, read_latest.count]
        type_void_unwritable_struct: [read_latest, read_latest.count]
      writers:
        pair_types_void_vectors: [create, v0_append, v0_append.on_dat]
        type_void_changed: [create, v0_append, v0_append.on_dat, v1_alter,
          v1_alter.on_dat]
        type_void_field: [create, v0_append, v0_append.on_dat]
        type_void_json: [create, v0_append, v0_append.on_dat]
        type_void_parsed: [create, v0_append, v0_append.on_dat, v1_checkpoint,
          v1_checkpoint.on_dat]
