title: A filter on a mapped struct with a `NOT NULL` field panics
kind: crash
rank: 780
shows: still
rules: [cm.read-name, schema.field]
spec: specs/column_mapping/cm_filter_beside_required_field.yaml
command: dat test --engine sail --only cm_filter_beside_required_field/read_later
text: |
  Such a filter should return one row, which the unfiltered read shows. Sail's server panics with "Found unmasked nulls
  for non-nullable StructArray field", and the client sees only a cancelled stream. It does the same, with no filter or
  mapping, on a `NOT NULL` variant in a struct (`variant_required_in_struct`). It also panics on a null struct with such a
  field that it has written itself (`ckpt_write_not_null_partition`).
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      readers:
        cm_filter_beside_required_field: [read_later]
        variant_required_in_struct: [read_latest]
      writers:
        ckpt_write_not_null_partition: [read_from_sail]
