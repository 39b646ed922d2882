title: '`RESTORE` lowers `maxColumnId`'
kind: wrong-write
rank: 610
shows: still
rules: [cm.max-id]
spec: specs/column_mapping/cm_replaced_table.yaml
command: dat test --writer --engine delta-rs --only cm_replaced_table_name/v2_restore
text: |
  The highest column id of a table only grows. It should stay at 3 after the restore, but delta-rs sets it to 2. The next
  new column would then take an id that older files use.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        cm_replaced_table_id: [v2_restore, v2_restore.on_dat]
        cm_replaced_table_name: [v2_restore, v2_restore.on_dat]
