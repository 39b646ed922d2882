title: A null in a `NOT NULL` column makes a file that cannot be read
kind: disputed
rank: 1280
shows: still
rules: [schema.field]
spec: specs/writer_features/wf_not_null.yaml
command: dat test --writer --engine kernel-java --only wf_not_null/v0_refuses_1
text: |
  A writer must refuse a null for a column that cannot hold one. The kernel commits it, in a Parquet file whose required
  column is a value short, and which PyArrow refuses with "Unexpected end of stream". The check may be meant as the
  connector's job, though the kernel's API does not say so.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      writers:
        ckpt_write_not_null_partition: [v2_refuses_1, v2_refuses_1.on_dat]
        part_not_null_json: [v0_refuses_1, v0_refuses_1.on_dat]
        part_not_null_parsed: [v1_refuses_1, v1_refuses_1.on_dat]
        pq_old_lists_hive_list_in_struct: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_hive_maps: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_hive_mixed: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_hive_one_field: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_hive_three_lists: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_legacy_list_in_struct: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_legacy_maps: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_legacy_mixed: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_legacy_one_field: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_legacy_three_lists: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_thrift_list_in_struct: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_thrift_maps: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_thrift_mixed: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_thrift_one_field: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_thrift_three_lists: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_unannotated_list_in_struct: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_unannotated_maps: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_unannotated_mixed: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_unannotated_one_field: [v0_refuses_1, v0_refuses_1.on_dat]
        pq_old_lists_unannotated_three_lists: [v0_refuses_1, v0_refuses_1.on_dat]
        proto_write_not_null_features: [v0_refuses_1, v0_refuses_1.on_dat]
        stats_past_32_columns_json: [v0_refuses_1, v0_refuses_1.on_dat]
        stats_past_32_columns_parsed: [v1_refuses_1, v1_refuses_1.on_dat]
        type_not_null: [v0_refuses_1, v0_refuses_1.on_dat]
        wf_not_null: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat,
          v0_refuses_3, v0_refuses_3.on_dat, v0_refuses_5, v0_refuses_5.on_dat]
        write_input_missing_no_default: [v2_refuses_2, v2_refuses_2.on_dat]
        write_input_nullable: [v2_refuses_3, v2_refuses_3.on_dat]
        write_merge_refusals: [v1_refuses_1, v1_refuses_1.on_dat]
        write_schema_columns: [v2_refuses_1, v2_refuses_1.on_dat]
