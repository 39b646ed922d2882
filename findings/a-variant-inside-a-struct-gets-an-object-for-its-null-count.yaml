title: A variant inside a struct gets an object for its null count
kind: wrong-write
rank: 540
shows: still
rules: [stats.variant.encoding]
spec: specs/variant/variant_nested.yaml
command: dat test --writer --engine sail --only variant_nested_struct/v0_append
text: |
  The null count of a variant is a long. For a variant inside a struct, Sail writes `{"metadata": 1, "value": 1}`.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        variant_nested_struct: [v0_append, v0_append.on_dat]
        variant_required_in_struct: [v0_append, v0_append.on_dat]
        variant_shredded_in_struct: [v0_append, v0_append.on_dat]
