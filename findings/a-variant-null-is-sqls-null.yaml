title: A variant null is SQL's null
kind: disputed
rank: 1170
shows: still
rules: [variant.parquet]
spec: specs/variant/variant_values.yaml
command: dat test --engine duckdb --level should --only variant_values/read_missing
text: |
  A variant may hold a null of its own, which is not SQL's null. The filter `v IS NULL` should return only the row without
  a variant. DuckDB also returns the row that holds JSON's `null`. The protocol does not say what a filter means. As a
  writer, DuckDB stores SQL's null as a variant's null (`variant_shredded_preview_ratified_type`).
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      readers:
        variant_nested_array: [read_latest]
        variant_values: [read_missing]
      writers:
        variant_shredded_preview_preview_type: [v0_append, v0_append.on_dat]
        variant_shredded_preview_ratified_type: [v0_append, v0_append.on_dat]
