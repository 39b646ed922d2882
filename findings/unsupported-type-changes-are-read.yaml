title: Unsupported type changes are read
kind: wrong-answer
rank: 260
shows: still
rules: [widen.refuse]
spec: specs/type_widening/widen_unsupported.yaml
command: dat test --engine clickhouse --engine deltalake --engine duckdb --engine daft --only widen_unsupported_int_string/read_latest -v
text: |
  A reader must check `delta.typeChanges`, and refuse a table that has a change which the protocol does not support. These
  engines return its rows.
engines:
  clickhouse:
    version: 26.12.1.1
    project: delta-kernel-rs
    checks:
      readers:
        widen_unsupported_date_zoned: [read_latest]
        widen_unsupported_fewer_whole_digits: [read_latest]
        widen_unsupported_hidden_element: [read_latest]
        widen_unsupported_hidden_field_in_array: [read_latest]
        widen_unsupported_hidden_mid_list: [read_latest]
        widen_unsupported_hidden_struct_field: [read_latest]
        widen_unsupported_int_float: [read_latest]
        widen_unsupported_int_small_decimal: [read_latest]
        widen_unsupported_int_string: [read_latest]
        widen_unsupported_long_double: [read_latest]
        widen_unsupported_long_small_decimal: [read_latest]
        widen_unsupported_narrower: [read_latest]
        widen_unsupported_smaller_scale: [read_latest]
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        widen_unsupported_date_zoned: [read_latest]
        widen_unsupported_fewer_whole_digits: [read_latest]
        widen_unsupported_hidden_element: [read_latest]
        widen_unsupported_hidden_field_in_array: [read_latest]
        widen_unsupported_hidden_mid_list: [read_latest]
        widen_unsupported_hidden_struct_field: [read_latest]
        widen_unsupported_int_float: [read_latest]
        widen_unsupported_int_small_decimal: [read_latest]
        widen_unsupported_int_string: [read_latest]
        widen_unsupported_long_double: [read_latest]
        widen_unsupported_long_small_decimal: [read_latest]
        widen_unsupported_narrower: [read_latest]
        widen_unsupported_smaller_scale: [read_latest]
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    checks:
      readers:
        widen_unsupported_date_zoned: [read_latest]
        widen_unsupported_fewer_whole_digits: [read_latest]
        widen_unsupported_hidden_element: [read_latest]
        widen_unsupported_hidden_field_in_array: [read_latest]
        widen_unsupported_hidden_mid_list: [read_latest]
        widen_unsupported_hidden_struct_field: [read_latest]
        widen_unsupported_int_float: [read_latest]
        widen_unsupported_int_small_decimal: [read_latest]
        widen_unsupported_int_string: [read_latest]
        widen_unsupported_long_double: [read_latest]
        widen_unsupported_long_small_decimal: [read_latest]
        widen_unsupported_narrower: [read_latest]
        widen_unsupported_smaller_scale: [read_latest]
  daft:
    version: 0.7.26
    project: delta-kernel-rs
    checks:
      readers:
        widen_unsupported_date_zoned: [read_latest]
        widen_unsupported_fewer_whole_digits: [read_latest]
        widen_unsupported_hidden_element: [read_latest]
        widen_unsupported_hidden_field_in_array: [read_latest]
        widen_unsupported_hidden_mid_list: [read_latest]
        widen_unsupported_hidden_struct_field: [read_latest]
        widen_unsupported_int_float: [read_latest]
        widen_unsupported_int_small_decimal: [read_latest]
        widen_unsupported_int_string: [read_latest]
        widen_unsupported_long_double: [read_latest]
        widen_unsupported_long_small_decimal: [read_latest]
        widen_unsupported_narrower: [read_latest]
        widen_unsupported_smaller_scale: [read_latest]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        widen_unsupported_date_zoned: [read_latest]
        widen_unsupported_fewer_whole_digits: [read_latest]
        widen_unsupported_hidden_element: [read_latest]
        widen_unsupported_hidden_field_in_array: [read_latest]
        widen_unsupported_hidden_mid_list: [read_latest]
        widen_unsupported_hidden_struct_field: [read_latest]
        widen_unsupported_int_float: [read_latest]
        widen_unsupported_int_small_decimal: [read_latest]
        widen_unsupported_int_string: [read_latest]
        widen_unsupported_long_double: [read_latest]
        widen_unsupported_long_small_decimal: [read_latest]
        widen_unsupported_narrower: [read_latest]
        widen_unsupported_smaller_scale: [read_latest]
