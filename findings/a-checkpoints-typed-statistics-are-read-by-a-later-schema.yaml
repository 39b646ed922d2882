title: A checkpoint's typed statistics are read by a later schema
kind: refusal
rank: 1690
shows: still
rules: [meta.replace]
spec: specs/schema_changes/evolve_overwrite_types.yaml
command: dat test --engine trino --only evolve_overwrite_types_parsed/read_latest
text: |
  An overwrite may give a column's name another type. Trino reads the typed statistics of an earlier checkpoint by the new
  type, and fails with "PrimitiveColumnIO cannot be cast to ... GroupColumnIO".
engines:
  trino:
    version: '434'
    project: Trino
    old: true
    checks:
      readers:
        evolve_overwrite_types_parsed: [read_data, read_latest, read_latest.count,
          read_partition]
