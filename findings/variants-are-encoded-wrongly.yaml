title: Variants are encoded wrongly
kind: wrong-answer
rank: 220
shows: still
rules: [variant.parquet]
spec: specs/variant/variant_encodings.yaml
command: dat test --engine duckdb --only variant_encodings/read_latest
text: |
  Variant values follow Parquet's variant encoding. The adapter gets variants through DuckDB's function
  `variant_to_parquet_variant`, which turns a string of 64 bytes into `""` and marks unsorted keys as sorted. `INSERT`
  commits such keys too. A cast to JSON gives the right value.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        variant_encodings: [read_latest]
        variant_values: [read_latest]
      writers:
        variant_values: [v0_append, v0_append.on_dat]
