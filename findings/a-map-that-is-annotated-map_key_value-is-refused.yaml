title: A map that is annotated `MAP_KEY_VALUE` is refused
kind: disputed
rank: 1320
shows: still
rules: [parquet.nested]
spec: specs/parquet/pq_old_lists.yaml
command: dat test --engine duckdb --level may --only pq_old_lists_unannotated_maps/read_latest
text: |
  Parquet tells readers to take a group with this annotation, outside a map, as a map. DuckDB fails with "MAP_KEY_VALUE
  requires two children", also in `read_parquet`. The protocol lists only `MAP`.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    advisory:
      readers:
        pq_old_lists_unannotated_maps: [read_latest, read_latest.count]
        pq_old_lists_unannotated_mixed: [read_latest, read_latest.count]
