title: A null element fails if its struct nests `NOT NULL` fields
kind: refusal
rank: 1050
shows: still
rules: [schema.field]
spec: specs/types/type_required_in_null_element.yaml
command: dat test --engine deltalake --engine delta-rs --only type_required_in_null_element/read_latest -v
text: |
  A field's `nullable` holds only where its struct exists. Both engines should return `[null]`, but fail with "Found
  unmasked nulls for non-nullable StructArray field".
engines:
  deltalake:
    version: 1.1.5
    project: delta-kernel-rs
    checks:
      readers:
        type_required_in_null_element: [read_latest, read_latest.count]
  delta-rs:
    version: 1.8.0
    project: delta-kernel-rs
    checks:
      readers:
        type_required_in_null_element: [read_latest]
      writers:
        type_required_in_null_element: [read_from_delta-rs]
