title: Variants are shredded without the feature
kind: wrong-write
rank: 550
shows: still
rules: [variant.shred.gate]
spec: specs/variant/variant_added.yaml
command: dat test --writer --engine duckdb --only variant_added/v2_append
text: |
  A writer may shred variants only if the table has `delta.enableVariantShredding`. Without it, a variant has just
  `metadata` and `value`. DuckDB's file also has `typed_value`, which readers of this table need not understand.
engines:
  duckdb:
    version: 1.5.5
    project: DuckDB
    checks:
      writers:
        pair_types_variant_feed: [v0_append, v0_append.on_dat]
        pair_types_variant_vectors: [v0_append, v0_append.on_dat]
        variant_added: [v2_append, v2_append.on_dat]
        variant_encodings: [v0_append, v0_append.on_dat]
        variant_feed: [v0_append, v0_append.on_dat]
        variant_layout_reversed_annotated: [v0_append, v0_append.on_dat]
        variant_layout_reversed_plain: [v0_append, v0_append.on_dat]
        variant_layout_schema_annotated: [v0_append, v0_append.on_dat]
        variant_layout_schema_plain: [v0_append, v0_append.on_dat]
        variant_preview_alone: [v0_append, v0_append.on_dat]
        variant_preview_with_ratified: [v0_append, v0_append.on_dat]
        variant_values: [v0_append, v0_append.on_dat]
        write_variant_limits: [v0_append, v0_append.on_dat]
