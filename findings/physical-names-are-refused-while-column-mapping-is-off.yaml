title: Physical names are refused while column mapping is off
kind: refusal
rank: 1650
shows: still
rules: [cm.read-none]
spec: specs/column_mapping/cm_inert_metadata.yaml
command: dat test --engine duckdb --only cm_inert_metadata_none/read_latest
text: |
  In the mode `none`, columns are read by display name, whatever physical names the schema has. DuckDB should return `(1,
  100)`, but fails with "Column mapping is not enabled but field 'a' is annotated". The error is that of DuckDB's kernel,
  and version 0.28.1 of the kernel passes.
engines:
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        cm_inert_metadata_none: [read_filtered, read_latest, read_latest.count]
        cm_inert_metadata_reader_1: [read_filtered, read_latest, read_latest.count]
        cm_inert_metadata_unset: [read_filtered, read_latest, read_latest.count]
      writers:
        cm_inert_metadata_reader_1: [v0_append, v0_append.on_dat]
