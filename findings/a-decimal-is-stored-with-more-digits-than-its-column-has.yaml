title: A decimal is stored with more digits than its column has
kind: wrong-write
rank: 630
shows: still
rules: [data.types]
spec: specs/writes/write_input_unfit.yaml
command: dat test --writer --engine clickhouse --only write_input_unfit/v0_refuses_1
text: |
  A `decimal(4,2)` holds at most 99.99, so a writer must refuse 100.00. ClickHouse commits it, in a Parquet column that
  declares four digits.
engines:
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    checks:
      writers:
        write_input_unfit: [v0_refuses_1, v0_refuses_1.on_dat]
