title: Partition values of removed files are parsed by the new schema
kind: refusal
rank: 1070
shows: still
rules: [replay.files]
spec: specs/schema_changes/evolve_overwrite_types.yaml
command: dat test --engine duckdb --only evolve_overwrite_types_json/read_latest
text: |
  A reader scans only live files. Here an overwrite turns a string partition column into an integer one. DuckDB still
  parses the value of a removed file, and fails with "Failed to parse value 'word' as 'integer'". That error comes from an
  older delta-kernel-rs, whose version 0.28.1 passes. The Java kernel fails in the same way, but only under a filter on
  the partition column.
engines:
  duckdb:
    version: 1.5.5
    project: delta-kernel-rs
    old: true
    checks:
      readers:
        evolve_overwrite_types_json: [read_data, read_latest, read_latest.count,
          read_partition]
        evolve_overwrite_types_parsed: [read_data, read_latest, read_latest.count,
          read_partition]
  kernel-java:
    version: 4.4.0
    project: Delta Kernel Java
    checks:
      readers:
        evolve_overwrite_types_json: [read_partition]
        evolve_overwrite_types_parsed: [read_partition]
