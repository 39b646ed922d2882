title: Replacing the schema moves partition columns to the end
kind: wrong-write
rank: 670
shows: still
rules: [meta.replace]
spec: specs/schema_changes/evolve_overwrite_types.yaml
command: dat test --writer --engine sail --only evolve_overwrite_types_json/v1_overwrite
text: |
  After an overwrite with a new schema, the table has that schema. The columns should be `(p, v, new)`, but Sail puts the
  partition column `p` last.
engines:
  sail:
    version: 0.7.2
    project: Sail
    checks:
      writers:
        evolve_overwrite_types_json: [v1_overwrite, v1_overwrite.on_dat]
        evolve_overwrite_types_parsed: [v2_overwrite, v2_overwrite.on_dat]
