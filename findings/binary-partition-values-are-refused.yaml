title: Binary partition values are refused
kind: refusal
rank: 1670
shows: still
rules: [partition.binary]
spec: specs/partitions/part_type.yaml
command: dat test --engine trino --only part_type_binary_json/read_latest
text: |
  A table may be partitioned by a binary column. On such a table, Trino fails with "Unable to parse value ... with type
  varbinary".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        multi_partitioned: [read_latest]
        part_binary_zero_byte: [read_latest]
        part_empty_is_null_binary: [read_latest, read_missing, read_present]
        part_type_binary_json: [read_above, read_equal, read_latest, read_missing,
          read_up_to]
        part_type_binary_parsed: [read_above, read_equal, read_latest, read_missing,
          read_up_to]
        part_write_types_binary: [read_latest]
