title: A schema merge drops new fields inside arrays and maps
kind: wrong-write
rank: 390
shows: still
rules: [meta.replace]
spec: specs/writes/write_schema_nested.yaml
command: dat test --writer --engine delta-rs --engine polars --only write_schema_nested_array/v1_append
text: |
  A write that merges schemas must keep a new field of a struct, or refuse the rows. delta-rs does add it to a plain
  struct. Inside an array or a map it reports success and leaves the field out, so `[{a: 10, c: 30}]` is stored without
  `c`.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    checks:
      writers:
        write_schema_nested_array: [v1_append, v1_append.on_dat]
        write_schema_nested_map: [v1_append, v1_append.on_dat]
  polars:
    version: 2.2.0
    project: delta-rs
    checks:
      writers:
        write_schema_nested_array: [v1_append, v1_append.on_dat]
        write_schema_nested_map: [v1_append, v1_append.on_dat]
