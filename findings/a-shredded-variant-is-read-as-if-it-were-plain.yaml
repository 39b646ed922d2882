title: A shredded variant is read as if it were plain
kind: wrong-answer
rank: 190
shows: still
rules: [protocol.refuse-feature]
spec: specs/variant/variant_shredded_scalar.yaml
command: dat test --engine daft --only variant_shredded_scalar_long/read_latest
text: |
  A reader must refuse a table with a feature that it lacks. Daft should either return the shredded number or refuse, but
  it returns a variant without a value. A shredded object loses its shredded fields.
engines:
  daft:
    version: 0.7.26
    project: Daft
    checks:
      readers:
        pair_shredded_variant_id: [read_latest]
        pair_shredded_variant_name: [read_latest]
        variant_shredded_array: [read_latest]
        variant_shredded_in_struct: [read_latest]
        variant_shredded_mapped_id: [read_latest]
        variant_shredded_mapped_name: [read_latest]
        variant_shredded_mixed_disabled: [read_latest]
        variant_shredded_mixed_enabled: [read_latest]
        variant_shredded_object_plain: [read_latest]
        variant_shredded_preview_preview_type: [read_latest]
        variant_shredded_preview_ratified_type: [read_latest]
        variant_shredded_scalar_boolean: [read_latest]
        variant_shredded_scalar_decimal: [read_latest]
        variant_shredded_scalar_long: [read_latest]
        variant_shredded_scalar_string: [read_latest]
