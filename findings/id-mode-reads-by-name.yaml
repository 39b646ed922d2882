title: '`id` mode reads by name'
kind: wrong-answer
rank: 120
shows: still
rules: [cm.read-id]
spec: specs/change_feed/feed_mapped.yaml
command: dat test --engine clickhouse --engine trino --engine duckdb --only feed_mapped_id_other_names/read_latest
text: |
  In `id` mode, columns are found by field id, so the row should be `(7, {2, 3}, p)` whatever names the file uses.
  ClickHouse gives nulls for every column of the file, and in `cm_id_ignores_names` another column's values. Trino goes by
  id only at the top level, and gives a null struct. DuckDB goes by name too, and gives nulls or another column's values.
  The Java kernel falls back to names where it does not find an id (`cm_id_not_found`), and so also reads a file without
  ids.
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers:
        cm_drop_and_add_again_id_other_names: [read_dropped, read_latest,
          read_nulls]
        cm_id_file_without_ids: [read_latest]
        cm_id_ignores_names: [read_filtered, read_latest]
        cm_id_not_found: [read_latest]
        cm_nested_id_other_names: [read_by_inner_field, read_latest]
        feed_mapped_id_other_names: [after_the_rename_cdf, read_latest]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        cm_nested_id_other_names: [read_by_inner_field, read_latest]
        feed_mapped_id_other_names: [read_latest]
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        cm_drop_and_add_again_id_other_names: [read_dropped, read_latest,
          read_nulls]
        cm_id_ignores_names: [read_filtered, read_latest]
        cm_id_not_found: [read_latest]
        cm_nested_id_other_names: [read_by_inner_field, read_latest]
        feed_mapped_id_other_names: [read_latest]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        cm_id_file_without_ids: [read_latest]
        cm_id_not_found: [read_latest]
