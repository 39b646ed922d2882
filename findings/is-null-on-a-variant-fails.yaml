title: '`IS NULL` on a variant fails'
kind: disputed
rank: 1350
shows: still
rules: [variant.expose]
spec: specs/variant/variant_values.yaml
command: dat test --engine polars --level should --only variant_values/read_missing
text: |
  An engine may show a variant as a struct, as Polars does. A filter for null variants then fails with "must specify one
  field in the struct". The protocol does not say what a filter means.
engines:
  polars:
    version: 2.2.0
    project: Polars
    checks:
      readers:
        variant_values: [read_missing]
        variant_with_features_none: [read_present]
