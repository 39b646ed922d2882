title: ISO 8601 timestamp partition values are refused
kind: refusal
rank: 1660
shows: still
rules: [partition.timestamp-utc]
spec: specs/classic/multi_partitioned_2.yaml
command: dat test --engine trino --only multi_partitioned_2/read_latest
text: |
  ISO 8601 is the form that the protocol tells writers to prefer. Trino fails on it with "Unable to parse value
  [1970-01-01T00:00:00.000000Z]".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        ckpt_partition_parsed_classic: [read_latest, read_number, read_time]
        ckpt_partition_parsed_parts: [read_latest, read_number, read_time]
        ckpt_partition_types_classic: [read_latest]
        ckpt_partition_types_parts: [read_latest]
        cm_partition_types_id_timestamp: [read_latest, read_one]
        cm_partition_types_name_timestamp: [read_latest, read_one]
        multi_partitioned_2: [read_latest]
        part_empty_is_null_timestamp: [read_latest, read_missing, read_present]
        part_far_times_timestamp: [read_late, read_latest]
        part_mapped_types_id_json: [read_latest, read_missing, read_ntz]
        part_mapped_types_id_parsed: [read_latest, read_missing, read_ntz]
        part_mapped_types_name_json: [read_latest, read_ntz]
        part_mapped_types_name_parsed: [read_latest, read_ntz]
        part_text_form_iso_millis: [read_equal, read_latest]
        part_text_form_iso_seconds: [read_equal, read_latest]
        part_timestamp_zoneless: [read_june, read_present]
        part_type_timestamp_json: [read_above, read_equal, read_latest,
          read_missing, read_up_to]
        part_type_timestamp_parsed: [read_above, read_equal, read_latest,
          read_missing, read_up_to]
        part_write_rewrite_timestamp: [read_latest]
        part_write_types_timestamp: [read_latest]
