title: A new mapped table's protocol lacks `columnMapping`
kind: wrong-write
rank: 1570
shows: still
rules: [cm.gate]
spec: specs/column_mapping/cm_delete_with_vectors.yaml
command: dat test --writer --engine daft --only cm_delete_with_vectors_name/create
text: |
  A column mapping mode needs the feature `columnMapping`. A table that also has deletion vectors or `timestamp_ntz` lists
  its features by name, and Daft leaves that one out of the lists. Daft leaves this to delta-rs 1.6.6, which does the same
  by itself. Version 1.8.0 is right. Trino leaves it out beside `timestampNtz` too (`cm_partition_types_name_ntz`).
engines:
  daft:
    version: 0.7.26
    project: delta-rs
    old: true
    checks:
      writers:
        cm_delete_with_vectors_id: [create]
        cm_delete_with_vectors_name: [create]
        cm_partition_types_id_ntz: [create]
        cm_partition_types_name_ntz: [create]
        pair_feed_vectors_mapping_id: [create]
        pair_feed_vectors_mapping_name: [create]
        pair_types_ntz_id: [create]
        pair_types_ntz_name: [create]
        pair_vectors_added_column_id: [create]
        part_mapped_types_id_json: [create]
        part_mapped_types_id_parsed: [create]
        part_mapped_types_name_json: [create]
        part_mapped_types_name_parsed: [create]
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      writers_on_s3:
        cm_partition_types_id_ntz: [create]
        cm_partition_types_name_ntz: [create]
