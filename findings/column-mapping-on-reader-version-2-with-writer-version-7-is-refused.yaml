title: Column mapping on reader version 2 with writer version 7 is refused
kind: refusal
rank: 1680
shows: still
rules: [protocol.r3-w7, cm.gate]
spec: specs/column_mapping/cm_plain.yaml
command: dat test --engine trino --only cm_plain_name_writer_list/read_latest
text: |
  The protocol allows writer version 7 with reader version 2, which supports column mapping without a list of features.
  Trino fails with "Both reader and writer features should must the same value for 'columnMapping'".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        cm_plain_id_writer_list: [read_latest, read_latest.count]
        cm_plain_name_writer_list: [read_latest, read_latest.count]
        pair_history_id_timestamps: [read_latest, read_latest.count]
        pair_history_id_tracking: [read_latest, read_latest.count]
        pair_history_name_timestamps: [read_latest, read_latest.count]
        pair_history_name_tracking: [read_latest, read_latest.count]
        proto_legacy_mapping_7: [read_latest, read_latest.count]
        wf_clustered_name: [read_by_key, read_latest, read_latest.count]
        wf_iceberg_nested_ids_id: [read_latest, read_latest.count]
        wf_iceberg_nested_ids_name: [read_latest, read_latest.count]
        wf_iceberg_partitions_v1: [read_latest, read_latest.count, read_one]
        wf_iceberg_partitions_v2: [read_latest, read_latest.count, read_one]
        wf_materialized_partitions_name: [read_latest, read_latest.count,
          read_two_cities]
