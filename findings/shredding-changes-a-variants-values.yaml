title: Shredding changes a variant's values
kind: wrong-write
rank: 430
shows: still
rules: [variant.shred.parquet]
spec: specs/variant/variant_shredded_object.yaml
command: dat test --writer --engine sail --only variant_shredded_object_plain/v0_append
text: |
  When a variant is shredded, a value of another type than the shredded one stays in `value`. Sail stores `{"a": true}` as
  `{"a": 1}` when another row has a number in that field.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        variant_shredded_object_annotated: [v0_append, v0_append.on_dat]
        variant_shredded_object_plain: [v0_append, v0_append.on_dat]
