title: Nested two-level lists are refused
kind: disputed
rank: 1300
shows: still
rules: [parquet.nested]
spec: specs/parquet/pq_old_lists.yaml
command: dat test --engine deltalake --engine delta-rs --level should --only pq_old_lists_legacy_maps/read_latest
text: |
  In Spark's legacy layout, a `not null` element is itself the repeated field. If that element is a map, the read fails
  with "Map cannot be repeated". Three such lists inside one another fail with "List type cannot be repeated", although
  Parquet's rules allow them. Both messages come from the `parquet` crate of arrow-rs. Spark writes and reads both shapes.
  The protocol only recommends that readers cope with such lists.
engines:
  deltalake:
    version: 1.1.5
    project: arrow-rs
    advisory:
      readers:
        pq_old_lists_legacy_maps: [read_latest, read_latest.count]
        pq_old_lists_legacy_three_lists: [read_latest, read_latest.count]
        pq_old_lists_thrift_maps: [read_latest, read_latest.count]
        pq_old_lists_thrift_three_lists: [read_latest, read_latest.count]
  delta-rs:
    version: 1.8.0
    project: arrow-rs
    advisory:
      readers:
        pq_old_lists_legacy_maps: [read_latest]
        pq_old_lists_legacy_three_lists: [read_latest]
        pq_old_lists_thrift_maps: [read_latest]
        pq_old_lists_thrift_three_lists: [read_latest]
