title: The largest float cannot be a partition value
kind: refusal
rank: 960
shows: still
rules: [partition.number]
spec: specs/partitions/part_type.yaml
command: dat test --writer --engine polars --only part_type_float_json/v0_append
text: |
  Any number can be a partition value. Asked to append a row with the largest float as its value, Polars fails with
  "OverflowError: float too large to pack with f format".
engines:
  polars:
    version: 2.2.0
    project: Polars
    checks:
      writers:
        part_type_float_json: [v0_append, v0_append.on_dat]
        part_type_float_parsed: [v0_append, v0_append.on_dat]
