title: A field cannot be added to a map's key
kind: disputed
rank: 1200
shows: still
rules: [data.missing-column]
spec: specs/schema_changes/evolve_add_field.yaml
command: dat test --engine polars --level should --only evolve_add_field_key/read_latest
text: |
  A field that a file lacks is read as null. When the field was added to a struct that is a map's key, Polars fails with
  "Map key types are not castable".
engines:
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers:
        evolve_add_field_key: [read_latest]
    advisory:
      writers:
        evolve_add_field_key: [read_from_polars]
