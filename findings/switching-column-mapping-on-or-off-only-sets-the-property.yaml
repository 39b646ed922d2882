title: Switching column mapping on or off only sets the property
kind: wrong-write
rank: 450
shows: still
rules: [cm.annotate, cm.max-id, cm.read-none]
spec: specs/column_mapping/cm_switched_on.yaml
command: dat test --writer --engine sail --only cm_switched_on/v1_alter
text: |
  Every field of a mapped table has a physical name and an id, so a writer that is asked to switch mapping on must assign
  them, or refuse. One that is asked to switch it off must rewrite the files under their display names, or refuse
  (`cm_switched_off`). Sail does neither.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        cm_crossed_partitions_checkpoint: [v1_alter, v1_alter.on_dat]
        cm_crossed_partitions_commits: [v1_alter, v1_alter.on_dat]
        cm_nested_swap_checkpoint: [v1_alter, v1_alter.on_dat]
        cm_nested_swap_commits: [v1_alter, v1_alter.on_dat]
        cm_switched_off: [v2_alter, v2_alter.on_dat]
        cm_switched_on: [v1_alter, v1_alter.on_dat]
        proto_protected_drop_mapping: [v2_alter, v2_alter.on_dat]
