title: A struct inside a map is read by position
kind: wrong-answer
rank: 290
shows: still
rules: [cm.read-none]
spec: specs/parquet/pq_column_order.yaml
command: dat test --engine kernel-java --only pq_column_order_map/read_latest
text: |
  A file's struct fields are matched by name, or by id. Inside a map's key or value the kernel goes by position, so the
  value `(x: 2, y: 3)` comes back as `(x: 3, y: 2)` from a file that has `y` first. If the file has a field that has since
  been dropped, the read fails with a `NullPointerException` (`cm_nested_changes_name`). `ParquetSchemaUtils.prunedType`
  skips maps.
engines:
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        cm_deep_id_reversed: [read_latest]
        cm_deep_name_reversed: [read_latest]
        cm_nested_changes_id: [read_latest]
        cm_nested_changes_name: [read_latest]
        cm_nested_id: [read_latest]
        cm_nested_id_other_names: [read_latest]
        cm_nested_name: [read_latest]
        pq_column_order_map: [read_latest]
