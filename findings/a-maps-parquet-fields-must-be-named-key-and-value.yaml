title: A map's Parquet fields must be named `key` and `value`
kind: disputed
rank: 1210
shows: still
rules: [parquet.nested]
spec: specs/parquet/pq_list_layouts.yaml
command: dat test --engine sail --engine duckdb --level should --only pq_list_layouts_arrow_map/read_latest
text: |
  Parquet does not enforce those names in existing files. On a file with other names, Sail fails with "target entry 'key'
  is non-nullable but missing from source", and DuckDB with "'key' of MAP did not map to a value". The Java kernel fails
  with "key not found in repeated group entries".
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        pq_list_layouts_arrow_map: [read_latest]
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        pq_list_layouts_arrow_map: [read_latest]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        pq_list_layouts_arrow_map: [read_latest]
