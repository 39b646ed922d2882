title: Appends enforce no constraint
kind: wrong-write
rank: 470
shows: still
rules: [check.enforce, invariant.enforce, generated.enforce]
spec: specs/writer_features/wf_check_constraints.yaml
command: dat test --writer --engine daft --only wf_check_constraints/v0_refuses_9
text: |
  A writer must refuse a row that breaks one of the table's rules. Daft commits a row that breaks the constraint `id > 0`.
  It also commits rows that break `NOT NULL`, an invariant or a generated column.
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      writers:
        check_constraints: [v2_refuses_1, v2_refuses_1.on_dat]
        ckpt_write_not_null_partition: [v2_refuses_1, v2_refuses_1.on_dat]
        generated_columns: [v1_refuses_1, v1_refuses_1.on_dat]
        live_read_checkpoint_classic: [v3_refuses_1, v3_refuses_1.on_dat]
        live_read_checkpoint_parts: [v3_refuses_1, v3_refuses_1.on_dat]
        live_read_checkpoint_sidecars: [v3_refuses_1, v3_refuses_1.on_dat]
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
        proto_upgrades: [v3_refuses_1, v3_refuses_1.on_dat]
        proto_write_not_null_features: [v0_refuses_1, v0_refuses_1.on_dat]
        stats_past_32_columns_json: [v0_refuses_1, v0_refuses_1.on_dat]
        stats_past_32_columns_parsed: [v1_refuses_1, v1_refuses_1.on_dat]
        type_not_null: [v0_refuses_1, v0_refuses_1.on_dat]
        wf_check_added_and_dropped: [v2_refuses_1, v2_refuses_1.on_dat]
        wf_check_constraints: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat, v0_refuses_7,
          v0_refuses_7.on_dat, v0_refuses_8, v0_refuses_8.on_dat, v0_refuses_9,
          v0_refuses_9.on_dat]
        wf_check_special_columns_none: [v0_refuses_1, v0_refuses_1.on_dat,
          v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat]
        wf_generated: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v1_refuses_1, v1_refuses_1.on_dat]
        wf_invariant_legacy: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v0_refuses_4, v0_refuses_4.on_dat]
        wf_invariant_listed: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v0_refuses_4, v0_refuses_4.on_dat]
        wf_not_null: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2, v0_refuses_2.on_dat,
          v0_refuses_3, v0_refuses_3.on_dat, v0_refuses_5, v0_refuses_5.on_dat]
        write_alter_the_rest: [v3_refuses_1, v3_refuses_1.on_dat]
        write_input_missing_no_default: [v2_refuses_2, v2_refuses_2.on_dat]
        write_input_unfit: [v0_refuses_2, v0_refuses_2.on_dat, v0_refuses_3,
          v0_refuses_3.on_dat]
        write_merge_partial_generated: [v1_refuses_1, v1_refuses_1.on_dat]
        write_merge_refusals: [v1_refuses_1, v1_refuses_1.on_dat]
        write_schema_columns: [v2_refuses_1, v2_refuses_1.on_dat]
