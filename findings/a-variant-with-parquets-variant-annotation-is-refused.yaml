title: A variant with Parquet's `VARIANT` annotation is refused
kind: refusal
rank: 940
shows: still
rules: [variant.parquet]
spec: specs/variant/variant_layout.yaml
command: dat test --engine polars --only variant_layout_schema_annotated/read_latest
text: |
  A data file may mark a variant column with that logical type. Polars fails on such a file with "LogicalType union has no
  variant set".
engines:
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers:
        variant_layout_reversed_annotated: [read_latest, read_latest.count]
        variant_layout_schema_annotated: [read_latest, read_latest.count]
