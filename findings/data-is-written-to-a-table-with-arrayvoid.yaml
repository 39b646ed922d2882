title: Data is written to a table with `array<void>`
kind: wrong-write
rank: 660
shows: still
rules: [void.reject]
spec: specs/types/type_void_unwritable.yaml
command: dat test --writer --engine delta-rs --engine daft --only type_void_unwritable_array/v1_refuses_1
text: |
  A table with such a column takes no new data files, so the append should be refused. Both engines commit it. They do the
  same with `void` in a map, and with a struct that has only `void` fields.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        type_void_unwritable_array: [v1_refuses_1, v1_refuses_1.on_dat]
        type_void_unwritable_map: [v1_refuses_1, v1_refuses_1.on_dat]
        type_void_unwritable_struct: [v1_refuses_1, v1_refuses_1.on_dat]
  daft:
    version: 0.7.26
    project: Daft
    checks:
      writers:
        type_void_unwritable_array: [v1_refuses_1, v1_refuses_1.on_dat]
        type_void_unwritable_map: [v1_refuses_1, v1_refuses_1.on_dat]
        type_void_unwritable_struct: [v1_refuses_1, v1_refuses_1.on_dat]
