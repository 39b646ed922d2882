title: '`timestamp_ntz` inside a map does not switch on its feature'
kind: refusal
rank: 1700
shows: still
rules: [ntz.feature]
spec: specs/types/type_ntz_only_nested.yaml
command: dat test --writer --engine daft --only type_ntz_only_nested_map/create
text: |
  The type needs its feature at any depth, so a writer must add the feature when it creates the table. Daft does not, and
  fails with "does not have the required 'timestampNtz' feature". Daft leaves this to delta-rs 1.6.6, which does the same
  by itself. Version 1.8.0 is right.
engines:
  daft:
    version: 0.7.26
    project: delta-rs
    old: true
    checks:
      writers:
        type_ntz_only_nested_map: [create]
