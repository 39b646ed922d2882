title: A filter on a binary column fails
kind: refusal
rank: 970
shows: still
rules: [schema.primitives]
spec: specs/types/type_binary.yaml
command: dat test --engine clickhouse --only type_binary/read_high
text: |
  The filter `b > X'7f'` matches 3 rows, but ClickHouse fails with "No such field: maxValues". On a binary partition
  column, it fails with "Invalid comparison operation: BinaryView > Utf8View".
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      readers:
        part_type_binary_json: [read_above, read_equal, read_up_to]
        part_type_binary_parsed: [read_above, read_equal, read_up_to]
        type_binary: [read_high]
