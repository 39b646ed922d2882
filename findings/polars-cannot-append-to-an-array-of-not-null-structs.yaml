title: Polars cannot append to an array of `NOT NULL` structs
kind: refusal
rank: 1030
shows: still
rules: [schema.array]
spec: specs/writes/write_schema_required_elements.yaml
command: dat test --writer --engine polars --only write_schema_required_elements/v1_append
text: |
  Rows without a null element fit such an array. With any write option, such as one to merge schemas, Polars hands the
  rows to delta-rs, and marks the elements of every list as nullable. delta-rs then fails with "Unsupported CAST from
  LargeList(Struct". It takes the same rows if their Arrow type says that no element is null, and it does cast a list of
  integers.
engines:
  polars:
    version: 2.2.0
    project: delta-rs
    checks:
      writers:
        write_schema_required_elements: [v1_append, v1_append.on_dat]
