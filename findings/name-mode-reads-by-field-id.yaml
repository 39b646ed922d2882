title: '`name` mode reads by field id'
kind: wrong-answer
rank: 110
shows: still
rules: [cm.read-name]
spec: specs/column_mapping/cm_name_ignores_ids.yaml
command: dat test --engine deltalake --engine delta-rs --engine daft --only cm_name_ignores_ids_shifted/read_latest -v
text: |
  The protocol says of `name` mode: "Column ids are not used in this mode". The ids in this table's file are off by one,
  which breaks a rule for writers but must not matter to a reader. delta-rs and Daft return `(null, 1, 2)` for the row
  `(1, 2, 3)`, and `deltalake` gives an internal error. Daft also refuses files without ids, and therefore any table that
  was mapped after it had data (`cm_switched_on`).
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        cm_name_ignores_ids_shifted: [read_latest, read_latest.count, read_middle]
        cm_nested_name_wrong_ids: [read_by_inner_field, read_latest, read_latest.count]
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      readers:
        cm_name_ignores_ids_shifted: [read_latest, read_middle]
        cm_nested_name_wrong_ids: [read_by_inner_field, read_latest]
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        cm_crossed_partitions_checkpoint: [read_data, read_latest, read_latest.count,
          read_partition]
        cm_crossed_partitions_commits: [read_data, read_latest, read_latest.count,
          read_partition]
        cm_name_ignores_ids_none: [read_latest, read_latest.count, read_middle]
        cm_name_ignores_ids_shifted: [read_latest, read_middle]
        cm_nested_swap_checkpoint: [read_both_steps, read_first_step, read_latest,
          read_latest.count]
        cm_nested_swap_commits: [read_both_steps, read_first_step, read_latest,
          read_latest.count]
        cm_switched_on: [read_latest, read_latest.count, read_new_column]
        pair_enabled_and_used_mapping: [read_latest, read_latest.count]
        write_alter_the_rest: [read_latest, read_latest.count]
      live:
        cm_switched_on: [sweep_read]
        write_alter_the_rest: [sweep_read]
