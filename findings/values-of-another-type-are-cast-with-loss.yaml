title: Values of another type are cast with loss
kind: disputed
rank: 1370
shows: still
rules: [data.types]
spec: specs/writes/write_input_refused.yaml
command: dat test --writer --engine delta-rs --engine polars --engine sail --engine clickhouse --engine duckdb --level may --only write_input_refused
text: |
  The protocol does not say which rows a writer may cast, but users expect a refusal where a value would be lost. For a
  `long` column, delta-rs, Polars, Sail and ClickHouse store the date `2024-05-06` as 19849. Sail and ClickHouse store the
  string `seven` as null. For an `int` column, Sail stores 4294967298 as null and ClickHouse as 2. DuckDB refuses all of
  these, but silently drops a struct's field that the table lacks.
engines:
  delta-rs:
    version: 1.8.0
    project: delta-rs
    advisory:
      writers:
        write_input_refused: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_7,
          v0_refuses_7.on_dat]
  polars:
    version: 2.2.0
    project: delta-rs
    advisory:
      writers:
        write_input_refused: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_7,
          v0_refuses_7.on_dat]
  sail:
    version: 0.7.2
    project: Sail
    advisory:
      writers:
        write_input_refused: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat, v0_refuses_7,
          v0_refuses_7.on_dat]
  clickhouse:
    version: 26.12.1.1
    project: ClickHouse
    advisory:
      writers:
        write_input_refused: [v0_refuses_1, v0_refuses_1.on_dat, v0_refuses_2,
          v0_refuses_2.on_dat, v0_refuses_3, v0_refuses_3.on_dat, v0_refuses_6,
          v0_refuses_6.on_dat]
  duckdb:
    version: 1.5.5
    project: DuckDB
    advisory:
      writers:
        write_input_refused: [v0_refuses_6, v0_refuses_6.on_dat]
